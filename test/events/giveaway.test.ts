import { setImmediate } from 'node:timers/promises';
import { PermissionFlagsBits as Can, MessageFlags } from 'discord.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawGiveaway, startGiveaway } from '../../src/actions/giveaway.ts';
import { submitGuess } from '../../src/actions/guess.ts';
import { hearMessage } from '../../src/actions/hear.ts';
import { rankOfGuess } from '../../src/game/giveaway.ts';
import { fingerprintOf } from '../../src/steps/games/opening.ts';
import { Store } from '../../src/store/store.ts';
import { note, rowsOf } from '../support/discord.ts';
import { failNext, isCallback } from '../support/faults.ts';
import { DAY, GRACE, HOUR, MINUTE, SALT, startGame } from '../support/game.ts';
import { connect, dump, holdable, newSqliteUrl, STORES } from '../support/stores.ts';

async function setUp(options = '', gameOptions = {}) {
  const game = await startGame(gameOptions);
  const [host, alice, bob] = [game.player('host', { isModerator: true }), game.player('alice'), game.player('bob')];
  game.draws.push(500);
  const card = await host.slash(`/guess-mod giveaway prize:Nitro ${options}`);
  const keys = async () => Object.keys(await dump(gameOptions.env?.DATABASE_URL ?? `sqlite://${game.file}`)).join();
  return { game, host, alice, bob, card, keys };
}

const crowdOf = (game, size) =>
  Array.from({ length: size }, (_, index) => game.discord.member(game.discord.addUser(`m${index}`), game.channel));

test('misses get no hint, strays and repeats are free, and the first hit wins and is pinged alone', async () => {
  const { game, alice, bob, card } = await setUp();
  expect(card.text).toMatch(/^@host .*Prize: Nitro\n.*1–1,000.*3 guesses and no hints/s);
  expect(card.text).toContain(`<t:${game.now / 1000 + 3600}:R>`);
  expect(card.text).toContain(fingerprintOf({ secret: 500, salt: SALT }));
  expect((await alice.say(7)).text).toBe('@alice 7 is not it · 2 guesses left');
  for (const free of [7, 0, 1001, -1]) expect((await alice.say(free)).text).toMatch(/so it is free · 2 guesses left$/);
  expect((await alice.say('7.5')).text).toContain('whole number');
  expect(await alice.slash('/guess number 900')).toMatchObject(note('900 is not it · 1 guess left'));
  expect(await alice.slash('/guess status')).toMatchObject(note('Giveaway · 1–1,000 · 1 guess left'));
  expect(await bob.submit(await bob.press(card, 'Guess'), 7)).toMatchObject(note('not it · 2 guesses left'));

  const won = await bob.slash('/guess number 500');
  expect(won.text).toMatch(
    new RegExp(`^@bob wins the giveaway!\n.*Nitro\nThe number was 500.*\n.*@host.*\n.*@alice\n.*${SALT}`),
  );
  expect([won.isPrivate, won.message.allowed_mentions]).toEqual([false, { parse: [], users: [bob.user.id] }]);
  expect([await alice.say(500), await game.skip(HOUR + GRACE)]).toEqual([undefined, []]);
  expect(rowsOf(await bob.slash('/highscores race'))).toEqual([]);
});

test('a guess past the count is not judged, and a typed one is told so once', async () => {
  const { alice, card } = await setUp('guesses:1');
  await alice.say(1);
  expect((await alice.say(500)).text).toContain('no guesses left');
  expect([await alice.say(500), await alice.say('2k')]).toEqual([undefined, undefined]);
  expect(await alice.slash('/guess number 500')).toMatchObject(note('no guesses left'));
  expect(await alice.submit(await alice.press(card, 'Guess'), 500)).toMatchObject(note('no guesses left'));
});

test('the host cannot enter, however they try', async () => {
  const { game, host, card } = await setUp();
  expect(await host.say(500)).toBeUndefined();
  expect(await host.slash('/guess number 500')).toMatchObject(note('You host this giveaway'));
  expect(await host.press(card, 'Guess')).toMatchObject(note('You host this giveaway'));
  await host.press(await host.slash('/guess forget'), 'Confirm');
  expect(await host.slash('/guess number 500')).toMatchObject(note('You host this giveaway'));
  const [end] = await game.skip(HOUR + GRACE);
  expect(end).toMatchObject({
    text: expect.stringMatching(/Nobody entered.*was 500/),
    message: { flags: MessageFlags.SuppressNotifications },
  });
});

test('it holds its channel, comes after a round there, and cannot be quit', async () => {
  const { host, alice } = await setUp();
  expect(await alice.slash('/guess race')).toMatchObject(note('already has'));
  expect(await host.slash('/guess-mod giveaway prize:More')).toMatchObject(note('already has'));
  expect(await alice.slash('/guess quit')).toMatchObject(note('nothing to give up'));
  await alice.slash('/guess start easy');
  expect((await alice.say(50)).text).toContain('too low');
  expect((await alice.slash('/guess quit')).text).toContain('You gave up');
  expect((await alice.say(50)).text).toContain('not it · 2 guesses left');
});

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  test.skipIf(skip)('at its stated deadline, through restarts, the closest wins, the earlier of two', async () => {
    const { game, alice, bob, keys } = await setUp('minutes:10080', { env: { DATABASE_URL: await newUrl() } });
    await alice.say(100);
    await bob.say(510);
    await game.restart(() => (game.now += 6 * DAY));
    await alice.say(490);
    await bob.say(999);
    await game.restart(() => (game.now += DAY - 1));
    const [won] = await game.skip(1 + GRACE);
    expect(won.text).toMatch(/^@bob wins the giveaway.*was 500\. The closest guess was 510/s);
    expect([won.message.flags, won.message.allowed_mentions.users]).toEqual([undefined, [bob.user.id]]);
    await game.skip(0);
    expect(await keys()).not.toMatch(/entry|closest|sweep|match/);
  });
});

test('a deadline that a wrong clock put far off is brought back', async () => {
  const { game, alice } = await setUp();
  await alice.say(1);
  await game.skip(-400 * DAY);
  expect((await game.skip(HOUR + GRACE))[0].text).toContain('@alice wins');
});

test('ranks sort as closeness does, and then as time', () => {
  const number = fc.integer({ min: 1, max: 1_000_000 });
  const guess = fc.record({ value: number, id: fc.bigInt({ min: 1n, max: 2n ** 64n - 1n }) });
  fc.assert(
    fc.property(number, guess, guess, (secret, a, b) => {
      const [first, second] = [a, b].map(({ value, id }) => rankOfGuess({ secret }, value, String(id)));
      const closer = Math.abs(a.value - secret) - Math.abs(b.value - secret);
      expect(first < second).toBe(closer === 0 ? a.id < b.id : closer < 0);
    }),
  );
});

test('blocking or forgetting withdraws the guesses of any number of leaders, and gives none back', async () => {
  const { game, host, alice, bob } = await setUp('guesses:2');
  await bob.say(1);
  await game.during(() =>
    crowdOf(game, 30).map((member, index) => [member.type('600'), member.type(String(501 + index))]),
  );
  for (let index = 0; index < 30; index++) await host.slash(`/guess-mod block @m${index}`);
  await host.slash('/guess-mod unblock @m0');
  await alice.say(499);
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).not.toMatch(/\b499\b/);
  expect(await alice.slash('/guess status')).toMatchObject(note('1 guess left'));
  expect((await game.skip(HOUR + GRACE))[0].text).toMatch(/^@bob wins.*closest guess was 1\./s);
});

test('a message that comes late counts, and one that comes twice counts once, even across a restart', async () => {
  const { game, alice } = await setUp();
  const early = game.discord.world.nextId();
  await game.during(() => crowdOf(game, 20).map((member) => member.type('1')));
  expect((await alice.say(2, { id: early })).text).toContain('2 guesses left');
  await game.restart();
  expect(await alice.say(2, { id: early })).toBeUndefined();
  expect((await alice.say(3)).text).toContain('1 guess left');
});

test('misses that do not fit the next message are counted in one line, and all are entered', async () => {
  const { game, alice, keys } = await setUp();
  const crowd = crowdOf(game, 1100);
  const [, shared, ...rest] = await game.behindAPost(
    () => alice.member.type('1'),
    () => crowd.map((member) => member.type('2')),
  );
  const told = shared.text.match(/^@m\d+ 2 is not it/gm).length;
  expect([rest, told > 20]).toEqual([[], true]);
  expect(shared.text).toContain(`…and ${(1100 - told).toLocaleString('en')} more were not it`);
  expect((await keys()).match(/:entry:/g)).toHaveLength(1101);
  expect((await game.skip(HOUR + GRACE))[0].text).toContain('@m0 wins');
  await game.restart();
  await expect.poll(keys).not.toMatch(/entry|closest|sweep/);
});

test('a stop or a deleted channel ends it without a winner, and its entries go', async () => {
  const { game, host, alice, keys } = await setUp();
  await alice.say(1);
  const question = await host.slash('/guess-mod stop');
  const [, told] = await game.during(() => host.member.press(question.message, 'Call it off'));
  expect(told.text).toMatch(/A moderator stopped.*was 500/);
  await host.slash('/guess-mod giveaway prize:Again');
  expect((await alice.say(1)).text).toContain('2 guesses left');
  await game.during(() => game.discord.deleteChannel(game.channel));
  expect(await game.skip(HOUR + GRACE)).toEqual([]);
  expect(await keys()).not.toMatch(/entry|closest|sweep|match/);
});

test('its card and its result are told although the replies fail', async () => {
  const game = await startGame();
  const [host, alice] = [game.player('host', { isModerator: true }), game.player('alice')];
  failNext(game, 8, isCallback, { status: 502 });
  expect((await host.slash('/guess-mod giveaway prize:Nitro')).text).toContain('Prize: Nitro');
  expect((await alice.slash('/guess number 1000')).message.allowed_mentions.users).toEqual([alice.user.id]);
});

test('the prize stays text, and bad options or a closed channel are refused', async () => {
  const game = await startGame();
  const [host, alice] = [game.player('host', { isModerator: true }), game.player('alice')];
  for (const prize of ['x'.repeat(201), '\u200b\u3164']) {
    expect(await host.slash(`/guess-mod giveaway prize:${prize}`)).toMatchObject(note('1 to 200 characters'));
  }
  const { options } = game.discord.world.commands.find(({ name }) => name === 'guess-mod').options[0];
  for (const option of options) option.max_value = undefined;
  expect(await host.slash('/guess-mod giveaway prize:x minutes:10081')).toMatchObject(note('minutes must be'));
  game.discord.deny(game.channel, Can.SendMessages);
  expect(await host.slash('/guess-mod giveaway prize:x')).toMatchObject(note('I cannot post in #games'));

  game.discord.deny(game.channel, Can.EmbedLinks);
  const card = await host.slash(`/guess-mod giveaway minutes:1 prize:@everyone <@1> [a](http://b) ${'*'.repeat(171)}`);
  await alice.say(1);
  for (const { raw } of [card, ...(await game.skip(MINUTE + GRACE))]) {
    expect(raw).toContain(String.raw`**\@everyone \<\@1\> \[a\]\(http\:\/\/b\) \*\*`);
  }
});

/** Without Discord, on a store whose calls can be held up. */
async function setUpBare() {
  const backend = holdable(await connect(await newSqliteUrl()));
  const deps = {
    store: await Store.open(backend),
    now: () => 0,
    provenAt: () => 0,
    uptimeIn: () => ({}),
    dice: { pick: () => 5, salt: () => SALT },
  };
  const [host, entrant] = ['8', '9'].map((userId) => ({ guildId: '1', channelId: '2', userId, eventId: userId }));
  await startGiveaway(deps, host, { prize: 'Nitro', max: 10, guesses: 1, minutes: 1 });
  return { backend, deps, entrant };
}

test('a typed guess outwaits a queue that a command cannot', async () => {
  const { deps, entrant } = await setUpBare();
  let release;
  const ahead = deps.store.transact('1', () => new Promise((resolve) => (release = resolve)), { canWait: true });
  const typed = hearMessage(deps, entrant, { kind: 'number', value: 1 });
  await expect(submitGuess(deps, entrant, { kind: 'number', value: 5 })).rejects.toThrow('no answer');
  release();
  expect((await Promise.all([ahead, typed]))[1].kind).toBe('giveaway-miss');
});

test('a guess that is still being saved at the deadline is among those judged', async () => {
  const { backend, deps, entrant } = await setUpBare();
  const write = backend.hold('write');
  const guessed = submitGuess(deps, entrant, { kind: 'number', value: 1 });
  await write.reached;
  deps.now = () => MINUTE;
  const ended = drawGiveaway(deps, entrant, '8', { hasLeft: new Map(), isFinal: true });
  await setImmediate();
  await backend.get('meta');
  write.release();
  await Promise.all([guessed, ended]);
  expect(deps.store.peek('1', 'notice', '8').news).toMatchObject({ kind: 'giveaway-won', winnerId: '9' });
});

test('an entrant who was told their limit is not told again after a withdrawal', async () => {
  const { host, alice } = await setUp('guesses:1');
  await alice.say(1);
  expect((await alice.say(2)).text).toContain('no guesses left');
  await host.slash('/guess-mod block @alice');
  await host.slash('/guess-mod unblock @alice');
  expect(await alice.say(3)).toBeUndefined();
  expect(await alice.slash('/guess number 3')).toMatchObject(note('no guesses left'));
});
