import { expect, test } from 'vitest';
import { MINUTE, startGame } from '../support/game.ts';

const WIDE = '/guess start custom max:1000000';
const linesOf = (answers) => answers.flatMap(({ text }) => text.split('\n')).filter((line) => line.startsWith('@'));

async function startPlayers(game, count, channelFor = () => game.channel) {
  const players = Array.from({ length: count }, (_, index) => game.player(`p${index}`, { channel: channelFor() }));
  for (const player of players) await player.slash(WIDE);
  return players;
}

test('a crowd’s answers merge, in each player’s order, and draw no 429', async () => {
  const game = await startGame({ rateLimits: true });
  const players = await startPlayers(game, 25);
  const answers = await game.during(() => {
    for (const guess of ['1', '2', '3']) for (const { member } of players) member.type(guess);
  });
  expect(answers.length).toBeLessThan(7);
  for (const { user } of players) {
    const own = linesOf(answers).filter((line) => line.startsWith(`@${user.username} `));
    expect(own.map((line) => /(\d+) is too low/.exec(line)[1])).toEqual(['1', '2', '3']);
  }
});

test('a lone player who outruns the channel’s limit draws no 429', async () => {
  const game = await startGame({ rateLimits: true });
  const [player] = await startPlayers(game, 1);
  for (let guess = 1; guess <= 6; guess++) expect((await player.say(guess)).text).toContain(`${guess} is too low`);
});

test('past the global limit, answers go out as follow-ups', async () => {
  const game = await startGame({ rateLimits: true });
  const players = await startPlayers(game, 100, () => game.discord.addChannel(game.discord.addGuild()));
  const answers = await game.during(() => players.map(({ member }) => member.type('1')));
  expect(new Set(linesOf(answers)).size).toBe(100);
  expect(answers.some(({ interaction }) => interaction)).toBe(true);
  // On a busy machine, requests can arrive bunched and draw a 429. The benchmark counts those.
  expect(game.refusals.splice(0).filter((reason) => !reason.startsWith('429'))).toEqual([]);
});

test('a 429 is waited out', async () => {
  const game = await startGame();
  const [player] = await startPlayers(game, 1);
  const faults = [{ status: 429, headers: { 'x-ratelimit-scope': 'user', 'retry-after': '0.1' } }];
  game.discord.fault = () => faults.shift();
  expect((await player.say(1)).text).toContain('too low');
});

test('every guess in a flood is judged, the answers are shortened, and other players are still answered', async () => {
  const game = await startGame({ rateLimits: true });
  const [flooder, other] = await startPlayers(game, 2);
  const answers = await game.during(() => {
    for (let guess = 1; guess <= 2000; guess++) flooder.member.type(String(guess));
    other.member.type('1');
  });
  expect(linesOf(answers).slice(-2)).toEqual([expect.stringContaining('2,001–'), expect.stringMatching(/^@p1 /)]);
  expect(linesOf(answers).length).toBeLessThan(400);
  expect((await flooder.slash('/guess status')).text).toContain('498,000 guesses left');
});

test('buttons on a merged message act on the last round of whoever presses them', async () => {
  const game = await startGame();
  const [first, alice, bob] = ['first', 'alice', 'bob'].map((name) => game.player(name));
  await first.slash(WIDE);
  await alice.slash('/guess start hard');
  await bob.slash('/guess start hell');
  const [, merged] = await game.behindAPost(
    () => first.member.type('1'),
    () => [alice, bob].map(({ member }) => member.type('-1')),
  );
  expect(linesOf([merged])).toHaveLength(2);
  expect((await alice.press(merged, 'Play again')).text).toContain('5 guesses left');
  expect((await bob.press(merged, 'Play again')).text).toContain('3 guesses left');
  expect(await game.player('carol').press(merged, 'Play again')).toMatchObject({ isPrivate: true });
});

test('buttons with the same label and different actions are sent in separate messages', async () => {
  const game = await startGame();
  const bob = game.player('bob');
  await bob.slash('/guess race');
  const [first, alice] = await startPlayers(game, 2);
  const [, ...results] = await game.behindAPost(
    () => first.member.type('1'),
    () => [alice.member.type('1000000'), bob.member.type('1000')],
  );
  expect(results).toHaveLength(2);
  expect((await alice.press(results[0], 'Play again')).text).toContain('Custom');
  expect((await bob.press(results[1], 'Play again')).text).toContain('starts a race');
});

test('a result is sent before queued misses, and drops the misses of its own game', async () => {
  const game = await startGame();
  const [first, alice, bob] = await startPlayers(game, 3);
  const [, merged] = await game.behindAPost(
    () => first.member.type('1'),
    () => [bob.member.type('1'), alice.member.type('1'), alice.member.type('1000000')],
  );
  expect(linesOf([merged])).toEqual([expect.stringMatching(/^@p1 .*correct/), expect.stringMatching(/^@p2 .*too low/)]);
});

test('a full channel queue never drops a result', async () => {
  const game = await startGame();
  const [first] = await startPlayers(game, 1);
  const crowd = Array.from({ length: 600 }, (_, index) => game.player(`q${index}`).member);
  for (let at = 0; at < crowd.length; at += 50) {
    await game.during(() => crowd.slice(at, at + 50).map((member) => member.slash('/guess start oneshot')));
  }
  const answers = await game.behindAPost(
    () => first.member.type('1'),
    () => crowd.map((member) => member.type('15')),
  );
  expect(answers.flatMap(({ text }) => text.match(/Score: 0/g) ?? [])).toHaveLength(600);
});

test('a channel’s queue is freed once it is idle', async () => {
  const game = await startGame();
  const [player] = await startPlayers(game, 1);
  await player.say(1);
  expect(game.running.bot.load.queues).toBe(1);
  await game.skip(15 * MINUTE);
  expect(game.running.bot.load.queues).toBe(0);
});
