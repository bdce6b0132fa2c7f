import { setImmediate } from 'node:timers/promises';
import { PermissionFlagsBits as Can, MessageFlags } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { guessByButton } from '../../src/actions/buttons.ts';
import { drawGiveaway, startGiveaway as startInStore } from '../../src/actions/giveaway.ts';
import { guessByCommand } from '../../src/actions/moves.ts';
import { handleTypedMessage } from '../../src/actions/typed-message.ts';
import { fingerprintOf } from '../../src/steps/games/opening.ts';
import { Store } from '../../src/store/store.ts';
import { note } from '../support/discord.ts';
import { failNext, isCallback } from '../support/faults.ts';
import { HOUR, MINUTE, SALT, SECOND, startGame } from '../support/game.ts';
import { startGiveaway } from '../support/giveaway.ts';
import { connect, dump, holdable, newSqliteUrl } from '../support/stores.ts';

test('a hit is answered like a miss, in private, and the giveaway runs on to its deadline', async () => {
  const { game, alice, bob, card } = await startGiveaway();
  expect(card.text).toMatch(/^@admin .*Prize: Teapot\n.*1–1,000.*3 guesses.*no hints/s);
  expect(card.text).toContain(`<t:${game.now / 1000 + 3600}:R>`);
  expect(card.text).toContain(fingerprintOf({ secret: 500, salt: SALT }));
  const [miss, hit] = [await alice.enter(card, 777), await bob.enter(card, 500)];
  expect(miss).toMatchObject({ ...note('777 is entered · 2 guesses left'), buttons: ['Guess'] });
  expect(hit).toMatchObject({ isPrivate: true, text: miss.text.replace('777', '500'), buttons: ['Guess'] });
  expect(await game.skip(HOUR - 1)).toEqual([]);
  expect((await game.skip(1))[0].text).toMatch(/^@bob wins the giveaway/);
});

test('a number out of range, a repeat and a typing mistake cost no guess', async () => {
  const { alice, card } = await startGiveaway();
  await alice.enter(card, 7);
  for (const free of [7, 0, 1001, -1, '7.5', 'seven']) {
    const answer = await alice.enter(card, free);
    expect(answer).toMatchObject(note('2 guesses left'));
    expect(answer.text).not.toContain('is entered');
  }
});

test('a guess past the count is refused, even from a form that was opened earlier', async () => {
  const { game, alice, card } = await startGiveaway('guesses:1');
  const form = await alice.press(card, 'Guess');
  expect((await alice.enter(card, 1)).buttons).toEqual([]);
  expect(await alice.submit(form, 500)).toMatchObject(note('no guesses left'));
  expect(await alice.press(card, 'Guess')).toMatchObject(note('no guesses left'));
  expect((await game.skip(HOUR))[0].text).toContain('Their best guess: 1\n');
});

test('from the deadline on no guess is taken, although the draw has yet to come', async () => {
  const { game, alice, bob, card } = await startGiveaway();
  const form = await alice.press(card, 'Guess');
  await game.passUnnoticed(HOUR - 1);
  expect(await bob.enter(card, 1)).toMatchObject(note('is entered'));
  game.now += 1;
  expect(await alice.submit(form, 500)).toMatchObject(note('not entered'));
  expect(await alice.slash('/guess number 500')).toMatchObject({ ...note('not entered'), buttons: [] });
  expect(await bob.slash('/guess status')).toMatchObject({ ...note('being drawn'), buttons: [] });
});

test('the host cannot enter, even after forget', async () => {
  const { game, host, card } = await startGiveaway();
  expect(await host.press(card, 'Guess')).toMatchObject(note('your own giveaway'));
  await host.press(await host.slash('/guess forget'), 'Confirm');
  expect(await host.press(card, 'Guess')).toMatchObject(note('your own giveaway'));
  expect(await game.skip(HOUR)).toMatchObject([
    { text: expect.stringMatching(/Nobody entered.*was 500/), message: { flags: MessageFlags.SuppressNotifications } },
  ]);
});

test('a required role is checked at each guess', async () => {
  const { role, alice, card, host } = await startGiveaway('requires:@Winner');
  expect(card.text).toContain('You need the role @Winner');
  expect(await alice.press(card, 'Guess')).toMatchObject(note('not entered'));
  alice.user.roles = [role];
  const form = await alice.press(card, 'Guess');
  alice.user.roles = [];
  expect(await alice.submit(form, 500)).toMatchObject(note('not entered'));
  expect((await host.slash('/guess status')).text).toContain('Entrants: 0');
  alice.user.roles = [role];
  expect(await alice.enter(card, 500)).toMatchObject(note('2 guesses left'));
});

test('a member who lacks the required role is told of it, and is offered no guesses', async () => {
  const { role, alice, card } = await startGiveaway('requires:@Winner');
  const { text, buttons } = await alice.slash('/guess status');
  expect(text).toContain('You need the role @Winner');
  expect([text.includes('guesses left'), buttons]).toEqual([false, []]);
  expect((await alice.press(card, 'Guess')).text).not.toContain('That guess');

  alice.user.roles = [role];
  await alice.enter(card, 500);
  for (const answer of [await alice.slash('/guess status'), await alice.say('quit')]) {
    expect(answer).toMatchObject({ text: expect.stringContaining('2 guesses left'), buttons: ['Guess'] });
  }
});

describe('a number that is not sent through the button', () => {
  test('gets a reminder once a minute when it is typed, and every time by command', async () => {
    const { game, alice, bob, host } = await startGiveaway();
    expect(await alice.say('2.5')).toBeUndefined();
    const reminder = await alice.say(500);
    expect(reminder).toMatchObject({ text: expect.stringContaining('not entered'), buttons: ['Guess'] });
    await game.skip(MINUTE - SECOND);
    expect(await bob.say(500)).toBeUndefined();
    expect(await bob.slash('/guess number 500')).toMatchObject({ ...note('not entered'), buttons: ['Guess'] });
    await game.skip(SECOND);
    expect((await bob.say(500)).text).toContain('not entered');
    expect((await host.slash('/guess status')).text).toContain('Entrants: 0');
    expect(await alice.enter(reminder, 500)).toMatchObject(note('2 guesses left'));
  });

  test('is chat if it is only nearly a number, even from a member who has just played', async () => {
    const { game, alice } = await startGiveaway();
    await game.win(alice, 'easy');
    expect(await alice.say('2.5')).toBeUndefined();
  });

  test("goes to a member's round here, but not to one elsewhere", async () => {
    const { game, alice, bob } = await startGiveaway();
    await alice.slash('/guess start easy');
    await bob.in(game.discord.addChannel(game.guild)).slash('/guess start easy');
    expect((await alice.say(50)).brief).toMatch(/^@alice ⬆️ 50 is too low · 51–100 · 9 guesses left$/);
    expect(await bob.slash('/guess number 50')).toMatchObject(note('not entered'));
    await alice.slash('/guess quit');
    expect((await alice.say(50)).text).toContain('not entered');
    expect(await alice.say(50)).toBeUndefined();
  });

  test('is chat when a blocked member types it', async () => {
    const { host, alice } = await startGiveaway();
    await host.slash('/guess-mod block @alice');
    expect(await alice.say(500)).toBeUndefined();
  });
});

test('a channel has only one, and it cannot be quit', async () => {
  const { host, alice, card } = await startGiveaway();
  expect(await host.slash('/guess-mod giveaway prize:More')).toMatchObject(note('already has'));
  await alice.enter(card, 1);
  expect(await alice.slash('/guess quit')).toMatchObject(note('2 guesses left'));
});

test("the status shows the prize to all, the entrants to the host, and only a member's own guesses", async () => {
  const { host, alice, bob, card } = await startGiveaway();
  for (const guess of [314, 271]) await alice.enter(card, guess);
  const status = await alice.slash('/guess status');
  expect(status).toMatchObject(note('1 guess left'));
  expect(status.text).toMatch(/ends <t:.*\nPrize: Teapot\nYour guesses: 314 · 271/);
  expect((await bob.slash('/guess status')).text).not.toMatch(/Entrants|Your guesses/);
  expect((await host.slash('/guess status')).text).toMatch(/^(?!.*Your guesses).*Entrants: 1 /s);
  expect(await alice.enter(status, 5)).toMatchObject(note('0 guesses left'));
});

test('the status of a member of many giveaways fits a message', async () => {
  const { game, host, alice } = await startGiveaway();
  const start = `/guess-mod giveaway prize:${'*'.repeat(200)} max:1000000 guesses:10`;
  const channels = Array.from({ length: 7 }, () => game.discord.addChannel(game.guild));
  for (const channel of channels) {
    const card = await host.in(channel).slash(start);
    for (let guess = 999_990; guess < 1_000_000; guess++) await alice.in(channel).enter(card, guess);
  }
  expect((await alice.in(channels[0]).slash('/guess status')).text).toContain('999,999');
});

test('forget names the entry and the role that it costs, and gives no guesses back', async () => {
  const { game, host, alice, bob, card } = await startGiveaway('role:@Winner');
  expect((await alice.slash('/guess forget')).text).not.toContain('#games');
  await alice.enter(card, 499);
  await bob.enter(card, 1);
  const question = await alice.slash('/guess forget');
  expect(question.text).toContain('giveaway guesses in #games');
  await alice.press(question, 'Confirm');
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).not.toMatch(/\b499\b/);
  expect((await alice.slash('/guess status')).text).toMatch(/2 guesses left.*withdrawn/s);
  expect((await alice.slash('/guess forget')).text).not.toContain('#games');
  expect((await host.slash('/guess status')).text).toContain('Entrants: 1 ');

  failNext(game, 1, ({ path }) => path.includes('/roles/'), { status: 502 });
  expect((await game.skip(HOUR))[0].text).toMatch(/^@bob wins/);
  expect((await bob.slash('/guess forget')).text).toContain('lose @Winner');
});

test('if the reply fails, the card is posted in the channel, but an entrant’s guess is not', async () => {
  const game = await startGame();
  const [host, alice] = [game.player('host', { isModerator: true }), game.player('alice')];
  failNext(game, 4, isCallback, { status: 502 });
  const card = await host.slash('/guess-mod giveaway prize:Nitro');
  const form = await alice.press(card, 'Guess');
  failNext(game, 4, isCallback, { status: 502 });
  expect(await alice.submit(form, 777)).toBeUndefined();
  expect(await alice.slash('/guess status')).toMatchObject(note('Your guesses: 777'));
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
  expect(await host.slash('/guess-mod giveaway prize:x winners:11')).toMatchObject(note('winners must be'));
  game.discord.deny(game.channel, Can.SendMessages);
  expect(await host.slash('/guess-mod giveaway prize:x')).toMatchObject(note('I cannot post in #games'));

  game.discord.deny(game.channel, Can.EmbedLinks);
  const card = await host.slash(`/guess-mod giveaway minutes:1 prize:@everyone <@1> [a](http://b) ${'*'.repeat(171)}`);
  await alice.enter(card, 1);
  for (const { raw } of [card, ...(await game.skip(MINUTE))]) {
    expect(raw).toContain(String.raw`**\@everyone \<\@1\> \[a\]\(http\:\/\/b\) \*\*`);
  }
});

/** Without Discord, on a store whose calls can be held up. */
async function setUpBare() {
  const backend = holdable(await connect(await newSqliteUrl()));
  const deps = {
    store: await Store.open(backend),
    now: () => 0,
    lastConfirmedAt: () => 0,
    uptimeIn: () => ({}),
    dice: { pick: () => 5, salt: () => SALT },
  };
  const [host, entrant] = ['8', '9'].map((userId) => ({ guildId: '1', channelId: '2', userId, eventId: userId }));
  await startInStore(deps, host, { prize: 'Nitro', max: 10, guesses: 1, minutes: 1, winners: 1 });
  return { backend, deps, entrant };
}

test('a typed guess keeps waiting in a slow queue, while a command times out', async () => {
  const { deps, entrant } = await setUpBare();
  let release;
  const ahead = deps.store.transact('1', () => new Promise((resolve) => (release = resolve)), { canWait: true });
  const typed = handleTypedMessage(deps, entrant, { kind: 'number', value: 1 });
  await expect(guessByCommand(deps, entrant, { kind: 'number', value: 5 })).rejects.toThrow('no answer');
  release();
  expect((await Promise.all([ahead, typed]))[1].kind).toBe('giveaway-button-only');
});

test('a guess that is still being saved at the deadline is in the draw', async () => {
  const { backend, deps, entrant } = await setUpBare();
  const write = backend.hold('write');
  const guessed = guessByButton(deps, entrant, '8', { kind: 'number', value: 1 });
  await write.reached;
  deps.now = () => MINUTE;
  const ended = drawGiveaway(deps, entrant, '8', { answers: new Map(), isFinal: true });
  await setImmediate();
  await backend.get('meta');
  write.release();
  await Promise.all([guessed, ended]);
  expect(deps.store.peek('1', 'notice', '8').news).toMatchObject({ kind: 'giveaway-won', winners: [{ userId: '9' }] });
});

test("it is held outside the allowed channels, and a server's emoji and channels show in its prize", async () => {
  const game = await startGame();
  const host = game.player('host', { isManager: true });
  const play = game.discord.addChannel(game.guild, { name: 'play' });
  await host.slash('/guess-admin channel #play true');
  const whole = `<a:gold_coin:1200000000000000001> in <#${play.id}>`;
  const card = await host.slash(`/guess-admin giveaway prize:${whole} <:cut_`);
  expect(card.raw).toContain(`${whole} \\<\\:cut\\_`);
  expect(await game.player('alice').enter(card, 1)).toMatchObject(note('is entered'));
});
