import { describe, expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, MINUTE, startGame, startGameWithRoles, winDaily } from '../support/game.ts';

const MONDAY = '2026-03-02T12:00:00Z';
const AT_STAKE = 'to keep your streak';

/** On a Monday, alice has a streak of 1. */
async function setUp() {
  const { game, role, admin } = await startGameWithRoles({ at: MONDAY });
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await winDaily(alice);
  return { game, role, admin, alice, bob, status: async () => (await alice.slash('/guess status')).text };
}

async function giveUpDaily(player) {
  await player.slash('/guess daily');
  return (await player.press(await player.slash('/guess quit'), 'Confirm')).text;
}

/** Wins today's daily with so many guesses. */
async function winDailyIn(player, guesses) {
  const [, high] = /–(\d+)/.exec((await player.slash('/guess daily')).text);
  for (let left = guesses - 1; left > 0; left--) await player.say(high - left);
  return (await player.say(high)).text;
}

describe('a streak', () => {
  test('outlasts one missed day, and only then is it said to be at stake', async () => {
    const { game, alice, status } = await setUp();
    await game.passDays(1);
    expect(await status()).not.toContain(AT_STAKE);
    await game.passDays(1);
    expect(rowsOf(await alice.slash('/highscores daily all'))).toEqual(['alice · 1']);
    expect(await status()).toContain(`today's daily ${AT_STAKE}`);
    const card = await alice.slash('/guess daily');
    expect(card.message.content).toContain(AT_STAKE);
    expect((await alice.say(/–(\d+)/.exec(card.text)[1])).text).toContain('Streak: 2');
    expect(await status()).not.toContain(AT_STAKE);
  });

  test('ends after two missed days', async () => {
    const { game, alice, status } = await setUp();
    await game.passDays(3);
    expect(await status()).not.toContain(AT_STAKE);
    expect(rowsOf(await alice.slash('/highscores daily all'))).toEqual([]);
    expect(await winDaily(alice)).toContain('Streak: 1');
  });

  test('outlasts one loss, and ends at once with a second', async () => {
    const { game, alice, status } = await setUp();
    await game.passDays(1);
    expect(await giveUpDaily(alice)).toContain(`Streak: 1\nYou must win the next daily ${AT_STAKE}`);
    expect(await status()).toContain(`next daily ${AT_STAKE}`);
    await game.passDays(1);
    expect(await giveUpDaily(alice)).toMatch(/Streak: 0\n>/);
    expect(rowsOf(await alice.slash('/highscores daily all'))).toEqual([]);
  });

  test.each([
    ['stopped', (game) => game.restart(() => (game.now += 4 * DAY))],
    ['cut off from the server', (game) => awayWhile(game, () => game.discord.makeUnavailable(game.guild))],
    ['removed from the server', (game) => awayWhile(game, () => game.discord.kick(game.guild))],
  ])("of a member's or the server's loses nothing on days when the bot was %s", async (_, beAway) => {
    const { game, admin, alice, status } = await setUp();
    await admin.slash('/guess-admin digest #games true');
    await beAway(game);
    expect(await status()).not.toContain(AT_STAKE);
    expect(await winDaily(alice)).toContain('Streak: 2');
    expect((await game.passDays(1))[0].text).toContain('Server streak: 2');
  });

  async function awayWhile(game, leave) {
    await game.during(leave);
    await game.passDays(4);
    await game.during(() => game.discord.invite(game.guild));
    await game.skip(0);
  }

  test('is not made endless by a clock that was far ahead', async () => {
    const { game, alice } = await setUp();
    await game.skip(400 * DAY);
    await game.passDays(20);
    await game.skip(-420 * DAY);
    await game.skip(0);
    await game.passDays(3);
    expect(await winDaily(alice)).toContain('Streak: 1');
  });
});

describe("the daily's week", () => {
  test('ranks by wins, then by the fewest guesses, then by who got there first', async () => {
    const { game, alice, bob } = await setUp();
    const [carol, dave] = [game.player('carol'), game.player('dave')];
    for (const [player, guesses] of [
      [bob, 3],
      [carol, 2],
      [dave, 2],
    ])
      await winDailyIn(player, guesses);
    await game.passDays(1);
    expect(await winDailyIn(alice, 5)).toContain('This week: 2 wins in 6 guesses');
    await giveUpDaily(carol);
    expect(rowsOf(await alice.slash('/highscores period:week'))).toEqual([
      'alice · 2 wins · 6 guesses',
      'carol · 1 win · 2 guesses',
      'dave · 1 win · 2 guesses',
      'bob · 1 win · 3 guesses',
    ]);
  });

  test('has a champion, who gets the role, and is in the digest, the past weeks and the export', async () => {
    const { game, role, admin, alice } = await setUp();
    await admin.slash('/guess-admin champion @Winner daily');
    await admin.slash('/guess-admin digest #games true');
    expect((await game.passDays(7)).at(-1).text).toMatch(/Daily\n🥇 alice · 1 win · 1 guess\n👑 @alice/);
    expect(alice.user.roles).toEqual([role]);
    expect((await admin.slash('/highscores period:past')).text).toContain('2026-03-02 alice · 1 win');
    expect(String((await admin.slash('/guess-admin export')).message.files[0].bytes)).toMatch(
      /daily,2026-03-02,1,alice,.*,1,1,/,
    );
  });

  test("does not count Sunday's daily if it is won on Monday, though the streak does", async () => {
    const { game, bob } = await setUp();
    await game.skip(6.5 * DAY - MINUTE);
    await bob.slash('/guess daily');
    await game.skip(2 * MINUTE);
    expect((await bob.say(100)).text).toMatch(/Streak: 1.*did not count for the week/s);
    expect((await bob.slash('/highscores daily week')).text).not.toContain('bob');
  });

  test.each([
    ['remove', ({ admin }) => admin.slash('/guess-admin remove @alice')],
    ['forget', async ({ alice }) => alice.press(await alice.slash('/guess forget'), 'Confirm')],
    ['reset', async ({ admin }) => admin.press(await admin.slash('/guess-admin reset daily'), 'Confirm')],
  ])('keeps neither wins nor guesses after %s', async (_, clear) => {
    const table = await setUp();
    await clear(table);
    await table.game.passDays(1);
    expect(await winDaily(table.alice)).toContain('This week: 1 win in 1 guess');
  });
});

test("after a stop over Monday, the week's first digest has the champions, even if it must wait", async () => {
  const { game, admin, alice, bob } = await setUp();
  await admin.slash('/guess-admin digest #games true');
  await game.skip(6.5 * DAY - MINUTE);
  await bob.slash('/guess daily');
  expect(await game.skip(2 * MINUTE)).toEqual([]);
  const [digest] = await game.during(() => game.restart(() => (game.now += 2 * DAY)));
  expect(digest.text).toMatch(/champions\nDaily\n🥇 alice/);
  await winDaily(alice);
  expect((await game.passDays(1))[0].text).not.toContain('champion');
});

test('with no mode, past weeks are shown for a mode that has some, and the board says how to see them', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await game.win(alice, 'hell');
  await game.skip(7 * DAY);
  await game.win(alice, 'easy');
  expect((await alice.slash('/highscores')).text).toContain('/highscores mode:easy period:past');
  expect((await alice.slash('/highscores period:past')).text).toMatch(/Hell.*alice/s);
});

test('champion with no options changes nothing, and a button turns it off', async () => {
  const { game, role, admin, alice } = await setUp();
  expect((await admin.slash('/guess-admin champion')).buttons).toEqual([]);
  await admin.slash('/guess-admin champion @Winner daily');
  await game.skip(7 * DAY);
  const shown = await admin.slash('/guess-admin champion');
  expect([shown, alice.user.roles]).toMatchObject([note('@Winner (Daily)'), [role]]);
  expect((await admin.slash('/guess-admin settings')).text).toContain('@Winner (Daily) · /guess-admin champion');
  await admin.press(shown, 'Turn off');
  expect(alice.user.roles).toEqual([]);
});
