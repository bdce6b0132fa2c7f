import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rankOfGuess } from '../../src/game/giveaway.ts';
import { note, rowsOf } from '../support/discord.ts';
import { FORBIDDEN, failNext, isMessage } from '../support/faults.ts';
import { DAY, HOUR, MINUTE, SALT, SECOND } from '../support/game.ts';
import { byLot, leaveServer, startGiveaway } from '../support/giveaway.ts';
import { dump, STORES } from '../support/stores.ts';

const idsOf = (members) => members.map(({ user }) => user.id);
const keysIn = async (url) => Object.keys(await dump(url)).join();

test('the result names winners and three runners-up who are still members, and pings only the winners', async () => {
  const { game, entrants, log } = await startGiveaway('winners:2');
  const members = await entrants('abcdefghijk');
  leaveServer(game, [...members.slice(0, 4), members[5]]);
  members[7].user.nick = '**h**';
  const [{ text, message }] = await game.skip(HOUR);
  expect(text.split('\n')).toEqual([
    '@e wins the giveaway! · Their best guess: 505',
    '@g wins the giveaway! · Their best guess: 507',
    '🎁 Prize: Teapot',
    'The number was 500.',
    'Hosted by @admin · Entrants: 11',
    'Runners-up:',
    String.raw`#3 @h (\*\*h\*\*) · Their best guess: 508`,
    '#4 @i (i) · Their best guess: 509',
    '#5 @j (j) · Their best guess: 510',
    `-# Salt: ${SALT} · Use it to check the card's fingerprint, which proves that the secret never changed`,
  ]);
  expect([message.flags, message.allowed_mentions.users]).toEqual([undefined, idsOf([members[4], members[6]])]);
  expect(await log()).toContain('🎁 Teapot · Won by @e, @g · Runners-up: @h, @i, @j');
  expect(rowsOf(await members[4].slash('/highscores race'))).toEqual([]);
});

test('ties are broken by a draw that anyone can verify, and not by who was first', async () => {
  const { game, entrants } = await startGiveaway('winners:10');
  const members = await entrants('abcdefgh', 0);
  expect(byLot(members)).not.toEqual(members);
  expect((await game.skip(HOUR))[0].message.allowed_mentions.users).toEqual(idsOf(byLot(members)));
});

test('ranks sort by closeness', () => {
  const number = fc.integer({ min: 1, max: 1_000_000 });
  fc.assert(
    fc.property(number, number, number, (secret, a, b) => {
      const isCloser = Math.abs(a - secret) < Math.abs(b - secret);
      expect(rankOfGuess({ secret }, a, 'z') < rankOfGuess({ secret }, b, 'a')).toBe(isCloser);
    }),
  );
});

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  test.skipIf(skip)('the closest of all their guesses ranks a member, through restarts', async () => {
    const env = { DATABASE_URL: await newUrl() };
    const { game, alice, bob, card } = await startGiveaway('minutes:10080', { env });
    await alice.enter(card, 100);
    await bob.enter(card, 510);
    await game.restart(() => (game.now += 6 * DAY));
    await alice.enter(card, 489);
    await bob.enter(card, 999);
    await game.restart(() => (game.now += DAY - 1));
    expect((await game.skip(1))[0].text).toMatch(
      /^@bob wins.*Their best guess: 510.*@alice \(alice\) · Their best guess: 489/s,
    );
    await game.skip(0);
    expect(await keysIn(env.DATABASE_URL)).not.toMatch(/entry|closest|sweep|match/);
  });
});

test('any number of blocked entrants are passed over, and one who is unblocked is back in', async () => {
  const { game, host, entrants } = await startGiveaway();
  const members = await entrants('abcdefghijkl');
  for (const { user } of members) await host.slash(`/guess-mod block @${user.username}`);
  await host.slash('/guess-mod unblock @l');
  expect((await game.skip(HOUR))[0].text).toMatch(/^@l wins(?!.*Runners-up).*Entrants: 12/s);
});

test('if every entrant has left or is blocked, it is called off', async () => {
  const { game, host, entrants, log } = await startGiveaway();
  leaveServer(game, (await entrants('ab')).slice(1));
  await host.slash('/guess-mod block @a');
  expect((await game.skip(HOUR))[0].text).toContain('called off');
  expect(await log()).toContain('Teapot · Every entrant has left');
});

test.each([{ status: 502 }, FORBIDDEN])(
  'if look-ups get %o, the draw comes after a minute with a warning, and other games go on',
  async (fault) => {
    const { game, entrants } = await startGiveaway();
    const [a, b] = await entrants('ab');
    leaveServer(game, [a]);
    game.discord.fault = ({ path }) => path.endsWith(b.user.id) && fault;
    expect(await game.skip(HOUR)).toEqual([]);
    expect((await b.slash('/guess start easy')).text).toContain('10 guesses left');
    expect(await game.skip(MINUTE - SECOND)).toEqual([]);
    expect(game.log).not.toContain('who has left');
    expect((await game.skip(SECOND))[0].text).toMatch(/^@b wins/);
    expect(game.log).toContain('who has left');
  },
);

test('the draw does not wait for a gateway that has gone silent', async () => {
  const { game, entrants } = await startGiveaway();
  await entrants('a');
  game.discord.gateway.isSilent = true;
  expect((await game.skip(HOUR))[0].text).toMatch(/^@a wins/);
});

test('the result is posted even if a winner uses forget first', async () => {
  const { game, alice, card } = await startGiveaway();
  await alice.enter(card, 1);
  failNext(game, 1, isMessage, FORBIDDEN);
  expect(await game.skip(HOUR)).toEqual([]);
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  expect((await game.skip(MINUTE))[0].text).toMatch(/^@alice wins/);
});

test('a deadline that a wrong clock put far off is brought back', async () => {
  const { game, entrants } = await startGiveaway();
  await entrants('a');
  await game.skip(-400 * DAY);
  expect((await game.skip(HOUR))[0].text).toContain('@a wins');
});

test('deleting the channel ends a giveaway without a winner, and deletes its entries', async () => {
  const { game, entrants } = await startGiveaway();
  await entrants('a');
  await game.during(() => game.discord.deleteChannel(game.channel));
  expect(await game.skip(HOUR)).toEqual([]);
  expect(await keysIn(`sqlite://${game.file}`)).not.toMatch(/entry|closest|sweep|match/);
});

describe('with entrants, stop', () => {
  test('asks first, and lets the host alone draw it', async () => {
    const { game, host, card, entrants, log } = await startGiveaway();
    const [, b] = await entrants('ab');
    const mod = game.player('mod', { isModerator: true });
    expect((await mod.slash('/guess-mod stop')).buttons).toEqual(['Call it off']);
    const question = await host.slash('/guess-mod stop');
    expect((await mod.press(question, 'Draw now')).text).toContain('Only its host');
    expect((await b.enter(card, 500)).text).toContain('1 guess left');
    const shown = [
      ...(await game.during(() => host.member.press(question.message, 'Draw now'))),
      ...(await game.skip(0)),
    ];
    expect(shown.at(-1).text).toMatch(/^@b wins/);
    expect(await log()).toContain('@admin drew the giveaway in #games early');
  });

  test('can call it off, which shows the number', async () => {
    const { game, host, entrants } = await startGiveaway();
    await entrants('a');
    const question = await host.slash('/guess-mod stop');
    const [, posted] = await game.during(() => host.member.press(question.message, 'Call it off'));
    expect(posted.text).toMatch(/A moderator stopped.*was 500/);
    expect(await game.skip(HOUR)).toEqual([]);
  });

  test('has buttons that leave the next giveaway alone', async () => {
    const { game, host, entrants, log } = await startGiveaway();
    await entrants('a');
    const question = await host.slash('/guess-mod stop');
    await game.skip(DAY);
    await host.slash('/guess-mod giveaway prize:Mug');
    expect((await host.press(question, 'Call it off')).text).toContain('is over');
    await game.during(() => host.member.slash('/guess-mod stop'));
    expect(await log()).toContain('Mug · A moderator stopped');
  });

  test('cannot call off one whose deadline has passed', async () => {
    const { game, host, entrants } = await startGiveaway();
    await entrants('a');
    const question = await host.slash('/guess-mod stop');
    game.running.bot.scheduler.stop();
    game.now += HOUR;
    expect(await host.slash('/guess-mod stop')).toMatchObject(note('being drawn'));
    expect((await host.press(question, 'Call it off')).text).toContain('being drawn');
  });
});
