import KeyvSqlite from '@keyv/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { startGame } from '../support/game.ts';

async function setUp(size, options = '') {
  const game = await startGame();
  const host = game.player('host', { isModerator: true });
  await host.slash(`/guess-mod giveaway prize:Teapot ${options}`);
  const crowd = Array.from({ length: size }, (_, index) =>
    game.discord.member(game.discord.addUser(`m${index}`), game.channel),
  );
  return { game, host, crowd };
}

/** Each line that matches is one member's, or counts many. */
const countIn = (answers, words) =>
  answers
    .flatMap(({ text }) => text.split('\n'))
    .filter((line) => words.test(line))
    .reduce((sum, line) => sum + (line.startsWith('@') ? 1 : Number(/\d+/.exec(line)[0])), 0);

test('a count holds each judged guess once, and no other, although more join it while it is on its way', async () => {
  const { game, crowd } = await setUp(400, 'guesses:1');
  const waves = [crowd.slice(1, 200), crowd.slice(200)];
  game.discord.fault = async () => {
    for (const member of waves.shift() ?? []) for (const guess of ['1', '2']) member.type(guess);
    await game.discord.gateway.flush();
    await game.running.bot.handled();
  };
  const answers = await game.during(() => crowd[0].type('1'));
  expect(countIn(answers, /not it/)).toBe(400);
  expect(answers.length).toBeLessThan(6);
});

test('a crowd that the store refuses is owned up to in full, in a few messages', async () => {
  const { game, crowd } = await setUp(600);
  const other = new KeyvSqlite(`sqlite://${game.file}`);
  onTestFinished(() => other.close());
  await other.query(`CREATE TRIGGER refuse BEFORE INSERT ON keyv BEGIN SELECT RAISE(ABORT, 'disk is full'); END`);
  const answers = await game.during(() => crowd.map((member) => member.type('1')));
  expect(countIn(answers, /may not have counted/)).toBe(600);
  expect(answers.length).toBeLessThan(15);
});

test('each of a crowd of solo players keeps their newest answer', async () => {
  const game = await startGame();
  const crowd = Array.from({ length: 600 }, (_, index) => game.player(`p${index}`).member);
  for (let at = 0; at < crowd.length; at += 50) {
    await game.during(() => crowd.slice(at, at + 50).map((member) => member.slash('/guess start easy')));
  }
  const answers = await game.behindAPost(
    () => crowd[0].type('0'),
    () => crowd.map((member) => [member.type('1'), member.type('2')]),
  );
  expect(countIn(answers, /2 is too low/)).toBe(600);
});
