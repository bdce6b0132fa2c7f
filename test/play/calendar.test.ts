import { describe, expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, HOUR, MINUTE, startGame, winDaily } from '../support/game.ts';
import { dump } from '../support/stores.ts';

const rangeOn = ({ text }) => /(\d+)–(\d+)/.exec(text).slice(1).map(Number);

describe('the daily', () => {
  test('has the same range for everyone and a secret for each player, and is played once a day', async () => {
    const game = await startGame({ at: '2026-03-04T23:59:00Z' });
    const [alice, bob] = [game.player('alice'), game.player('bob')];
    const [low, high] = rangeOn(await alice.slash('/guess daily'));
    game.draws.push(low);
    expect(rangeOn(await bob.slash('/guess daily'))).toEqual([low, high]);
    await bob.say(high);
    const end = await bob.say(low);
    expect(end.text).toMatch(
      new RegExp(
        `Score: ${Math.round(high / 2)} · Streak: 1.*\n> Daily · Mar 4, 2026 · 2/\\d\n> ⬇️🎯\n-# This week: 1 win in 2 guesses · The next daily opens <t:\\d+:R>$`,
      ),
    );
    expect(end.buttons).toEqual(['Recap']);
    expect(await bob.say('y')).toBeUndefined();
    game.now += MINUTE - 1;
    expect(await bob.slash('/guess daily')).toMatchObject(note(`<t:${Date.parse('2026-03-05') / 1000}:f>`));
    game.now += 1;
    expect(rangeOn(await bob.slash('/guess daily'))).not.toEqual([low, high]);
  });

  test('counts for the day on which it began', async () => {
    const game = await startGame({ at: '2026-03-04T23:59:00Z' });
    const alice = game.player('alice');
    const [, high] = rangeOn(await alice.slash('/guess daily'));
    await game.skip(2 * MINUTE);
    expect((await alice.say(high)).text).toContain('Mar 4');
    expect(await winDaily(alice)).toContain('Streak: 2');
  });

  test('keeps its streak showing while it is in play past midnight', async () => {
    const game = await startGame({ at: '2026-03-04T23:59:00Z' });
    const [alice, bob] = [game.player('alice'), game.player('bob')];
    await winDaily(alice);
    await game.skip(DAY);
    await alice.slash('/guess daily');
    await game.skip(2 * MINUTE);
    await winDaily(bob);
    expect(rowsOf(await bob.slash('/highscores daily'))).toEqual(['alice · 1', 'bob · 1']);
    expect((await alice.slash('/stats')).text).toContain('Streak: 1');
  });

  test('builds a streak that two missed days end, on a board of live streaks', async () => {
    const game = await startGame();
    const [alice, bob] = [game.player('alice'), game.player('bob')];
    const board = async () => rowsOf(await alice.slash('/highscores mode:daily'));
    await winDaily(bob);
    for (const streak of [1, 2]) {
      expect(await winDaily(alice)).toContain(`Streak: ${streak}`);
      expect(await board()).toContain('bob · 1');
      await game.skip(DAY);
    }
    await game.skip(DAY);
    expect(await board()).toEqual(['alice · 2']);
    await game.skip(DAY);
    expect((await alice.slash('/stats')).text).toContain('Streak: 0 · Longest: 2');
    expect(await winDaily(alice)).toContain('Streak: 1');
  });

  test('is used up by quitting', async () => {
    const game = await startGame();
    const alice = game.player('alice');
    await winDaily(alice);
    await game.skip(DAY);
    await alice.slash('/guess daily');
    await alice.press(await alice.say(-1), 'Confirm');
    expect((await alice.slash('/guess daily')).text).toContain("played today's");
  });
});

describe('the weekly board', () => {
  const weekly = (player) => player.slash('/highscores mode:easy period:week');

  test('totals the first ten rounds, with quits and time-outs as 0', async () => {
    const game = await startGame();
    const alice = game.player('alice');
    await alice.slash('/guess start easy');
    await alice.say(1);
    await alice.say(-1);
    await alice.slash('/guess start easy');
    await alice.say(1);
    await game.skip(HOUR);
    expect(rowsOf(await weekly(alice))).toEqual([]);
    await game.win(alice, 'hard');
    expect((await game.win(alice, 'easy', 2)).text).toContain('This week: 50 points after 3/10 rounds');
    for (let round = 0; round < 7; round++) await game.win(alice, 'easy', 2);
    expect((await game.win(alice, 'easy', 2)).text).toContain('did not count for the week, because only');
    expect(rowsOf(await weekly(alice))).toEqual(['alice · 400']);
    expect((await alice.pick(await weekly(alice), 'hard')).text).toMatch(/Hard · This week\n🥇 alice · 100/);
  });

  test('resets on Monday, names last week’s champion only, and keeps no old weeks', async () => {
    const game = await startGame({ at: '2026-03-08T23:59:59Z' });
    const [alice, bob] = [game.player('alice'), game.player('bob')];
    const keys = async () => Object.keys(await dump(`sqlite://${game.file}`)).filter((key) => !key.includes('offer'));
    await game.win(bob, 'easy', 2);
    await game.win(alice, 'easy');
    const before = await keys();
    await game.skip(1000);
    expect((await weekly(bob)).text).toMatch(/Nobody.*\n\n👑 Last week's champion: alice/);
    await game.win(bob, 'easy', 4);
    expect((await weekly(bob)).text).toMatch(/bob · 25 .*\n\n.*champion: alice/);
    await game.skip(14 * DAY);
    expect((await weekly(bob)).text).not.toContain('champion');
    await game.win(bob, 'easy');
    expect(await keys()).toEqual(before);
  });

  test('names no successor to a champion who is removed before anyone has looked', async () => {
    const game = await startGame();
    const [alice, bob] = [game.player('alice'), game.player('bob', { isManager: true })];
    await game.win(alice, 'easy');
    await game.win(bob, 'easy', 2);
    await game.skip(7 * DAY);
    await bob.slash('/guess-admin remove @alice');
    expect((await weekly(bob)).text).toMatch(/Nobody is on this board yet. Be the first!\n.*\nPoints from/);
  });

  test('does not charge the new week for a round that timed out while the bot was down', async () => {
    const game = await startGame({ at: '2026-03-08T20:00:00Z' });
    const alice = game.player('alice');
    await alice.slash('/guess start easy');
    await game.restart(() => (game.now += DAY));
    await game.skip(HOUR);
    for (let round = 0; round < 10; round++) await game.win(alice, 'easy');
    expect(rowsOf(await weekly(alice))).toEqual(['alice · 1,000']);
  });

  test('does not count a round that began last week', async () => {
    const game = await startGame({ at: '2026-03-08T23:59:00Z' });
    const alice = game.player('alice');
    await alice.slash('/guess start easy');
    await game.skip(2 * MINUTE);
    expect((await alice.say(100)).text).toContain('did not count for the week, because it began last week');
    expect((await weekly(alice)).text).toMatch(/Nobody.*\n.*\nPoints from/);
  });

  test('exists for the preset modes only', async () => {
    const game = await startGame();
    const alice = game.player('alice');
    await game.win(alice, 'custom max:10');
    expect(await alice.slash('/highscores mode:custom period:week')).toMatchObject({ isPrivate: true });
    expect((await alice.slash('/highscores period:week')).text).toContain('Normal · This week');
  });
});

test('a clock that was briefly a year ahead locks nobody out of the daily and freezes no weekly board', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  game.now += 364 * DAY;
  for (const player of [alice, bob]) await winDaily(player);
  for (let round = 0; round < 10; round++) await game.win(alice, 'easy');
  game.now -= 364 * DAY;
  expect(await winDaily(alice)).toContain('Streak: 1');
  expect(rowsOf(await alice.slash('/highscores daily'))).toEqual(['alice · 1']);
  await game.win(alice, 'easy', 2);
  expect(rowsOf(await alice.slash('/highscores easy week'))).toEqual(['alice · 50']);
  await game.skip(7 * DAY);
  expect((await alice.slash('/highscores easy week')).text).toMatch(/Nobody[\s\S]*champion: alice/);
});

describe('a change of time zone', () => {
  test('westwards on a Monday keeps the date and the week, and says when the day ends', async () => {
    const game = await startGame({ at: '2026-03-08T23:00:00Z' });
    const [alice, bob] = [game.player('alice', { isManager: true }), game.player('bob')];
    await game.win(alice, 'easy');
    await game.skip(2 * HOUR);
    await winDaily(bob);
    const end = `<t:${Date.parse('2026-03-10T04:00Z') / 1000}:f>`;
    expect((await alice.slash('/guess-admin timezone America/New_York')).text).toContain(end);
    expect((await bob.slash('/guess daily')).text).toContain(end);
    expect(await winDaily(alice)).toContain('Mar 9');
    await game.win(bob, 'easy');
    expect((await bob.slash('/highscores easy week')).text).toMatch(/bob · 100 .*\n\n.*champion: alice/);
  });

  test('across the date line skips no day, and so breaks no streak', async () => {
    const game = await startGame();
    const alice = game.player('alice', { isManager: true });
    await alice.slash('/guess-admin timezone Pacific/Honolulu');
    await winDaily(alice);
    await alice.slash('/guess-admin timezone Pacific/Kiritimati');
    for (const streak of [2, 3, 4]) {
      game.now = /<t:(\d+)/.exec((await alice.slash('/guess daily')).text)[1] * 1000;
      expect(await winDaily(alice)).toContain(`Streak: ${streak}`);
    }
  });
});

test('a day that a new time zone shortened is left out of a streak’s count', async () => {
  const game = await startGame({ at: '2026-03-02T22:00:00Z' });
  const [alice, admin] = [game.player('alice'), game.player('admin', { isManager: true })];
  await admin.slash('/guess-admin digest #games true');
  await winDaily(alice);
  // Tuesday now lasts from 00:00 to 15:00 UTC. The second change, on Wednesday, must not erase that.
  await admin.slash('/guess-admin timezone Asia/Tokyo');
  await game.skip(DAY);
  await admin.slash('/guess-admin timezone Asia/Seoul');
  expect((await alice.slash('/guess status')).text).not.toContain('to keep your streak');
  expect(await winDaily(alice)).toContain('Streak: 2');
  expect((await game.skip(DAY))[0].text).toContain('Server streak: 2');
  await game.passDays(2);
  expect(await winDaily(alice)).toContain('Streak: 1');
});

test("a daily's card and result give the end of its day as a timestamp, unless that day is over", async () => {
  const game = await startGame({ at: '2026-03-04T23:59:00Z' });
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const dayEnd = `<t:${Date.parse('2026-03-05T00:00:00Z') / 1000}:`;
  const { text } = await bob.slash('/guess daily');
  expect(text).toContain(dayEnd);
  expect(await winDaily(alice)).toContain(dayEnd);
  await game.skip(2 * MINUTE);
  expect((await bob.say(/–(\d+)/.exec(text)[1])).text).toMatch(/^(?!.*<t:).*Streak: 1/s);
});

test('the status says that the daily is still to play, until the member begins it', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  const isToPlay = async () => (await alice.slash('/guess status')).text.includes('still to play');
  expect(await isToPlay()).toBe(true);
  await alice.slash('/guess daily');
  expect(await isToPlay()).toBe(false);
  await game.skip(HOUR);
  expect(await isToPlay()).toBe(false);
  await winDaily(alice);
  expect(await isToPlay()).toBe(false);
  await game.skip(DAY);
  expect(await isToPlay()).toBe(true);
});
