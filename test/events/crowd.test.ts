import KeyvSqlite from '@keyv/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { startGame } from '../support/game.ts';
import { dump } from '../support/stores.ts';

async function setUp(size) {
  const game = await startGame();
  await game.player('host').slash('/guess race');
  const crowd = Array.from({ length: size }, (_, index) =>
    game.discord.member(game.discord.addUser(`m${index}`), game.channel),
  );
  return { game, crowd };
}

/** Counts the members in matching lines. A line either mentions one member or is an overflow line with a count. */
const countIn = (answers, words) =>
  answers
    .flatMap(({ text }) => text.split('\n'))
    .filter((line) => words.test(line))
    .reduce((sum, line) => sum + (line.startsWith('@') ? 1 : Number(/\d+/.exec(line)[0])), 0);

test('when the store refuses a crowd’s guesses, every failure is reported, in a few messages', async () => {
  const { game, crowd } = await setUp(600);
  const other = new KeyvSqlite(`sqlite://${game.file}`);
  onTestFinished(() => other.close());
  await other.query(`CREATE TRIGGER refuse BEFORE INSERT ON keyv BEGIN SELECT RAISE(ABORT, 'disk is full'); END`);
  // The second half fails while the line that counts the first half is on its way.
  const answers = await game.behindAPost(
    () => crowd.slice(0, 300).map((member) => member.type('1')),
    () => crowd.slice(300).map((member) => member.type('1')),
  );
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

test('a burst of more guesses than may wait is judged in full while the store keeps up', async () => {
  const { game, crowd } = await setUp(16_000);
  await game.during(() => crowd.map((member) => member.type('1')));
  const members = Object.keys(await dump(`sqlite://${game.file}`)).filter((key) => key.includes(':member:'));
  expect(members).toHaveLength(16_000);
});
