import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { componentsOn } from '../../src/fake-discord/member.ts';
import { rowsOf } from '../support/discord.ts';
import { SALT, startGame } from '../support/game.ts';

async function lying(secret, lieAt, { line = '/guess start liar', ...options } = {}) {
  const game = await startGame(options);
  const alice = game.player('alice');
  game.draws.push(secret, lieAt);
  return { game, alice, card: await alice.slash(line) };
}

test('a liar round shows the trusted range, reveals the lie, scores, and lets the player verify the lie', async () => {
  const { game, alice, card } = await lying(70, 2);
  expect(card.text).toContain('One of my first 6 hints is a lie');
  expect((await alice.say(50)).text).toBe(
    '@alice ⬆️ 50 is too low · █\u00a0Trusted\u00a051–100\n▒ Suspects, if I lied: 0–49\n0 ▒▒▒▒▒▒▒▒████████ 100 · 9 guesses left',
  );
  await game.restart();
  expect((await alice.say(75)).text).toContain('76–100\n▒ Suspects, if I lied: 51–74');
  for (const impossible of [10, 75, 101])
    expect((await alice.say(impossible)).text).toContain('did not cost a guess · 8 guesses left');
  expect((await alice.say(73)).text).toContain('too high\n▒ I have lied. The number is in 51–72, 76–100');
  const end = await alice.say(70);
  expect(end.text).toContain('Hint 2 was the lie.\nScore: 25 · 🥇 #1 on the Liar board');
  expect(rowsOf(await alice.slash('/highscores liar week'))).toEqual(['alice · 25']);
  const recap = await alice.press(end, 'Recap');
  expect(recap.text.match(/^.*🤥$/gm)).toEqual([expect.stringContaining(' 75 ')]);
  expect(recap.text).toContain(`made from 70:2:${SALT}`);
  expect(recap.text.split(SALT)).toHaveLength(2);
  expect(card.text).toContain(createHash('sha256').update(`70:2:${SALT}`).digest('hex').slice(0, 16));
  expect((await alice.press(end, 'Play again')).text).toContain('is a lie');
});

test('a correct guess wins even on the turn of the lie', async () => {
  const { alice } = await lying(70, 1);
  expect((await alice.say(70)).text).toContain('I had not lied yet.\nScore: 100');
});

test('a false hint looks the same as a true one', async () => {
  const seen = [];
  for (const draws of [
    [20, 1],
    [80, 6],
  ]) {
    const { alice, card } = await lying(...draws);
    const answers = [await alice.submit(await alice.press(card, 'Guess'), 50), await alice.slash('/guess status')];
    seen.push(answers.map(({ text }) => text.replace(/Fingerprint.*/, '')));
  }
  expect(seen[0]).toEqual(seen[1]);
});

test('the menu holds the trusted numbers and the suspects, and no other', async () => {
  const { alice, card } = await lying(99, 6);
  await alice.say(90);
  await alice.say(95);
  const { message } = await alice.submit(await alice.press(card, 'Guess'), 98);
  expect(
    componentsOn(message)
      .at(-1)
      .options.map(({ value }) => Number(value)),
  ).toEqual([96, 97, 99, 100]);
});

test.each(['2026-03-07T00:00:00Z', '2026-03-08T23:59:00Z'])(
  'at %s the daily is a liar, whose grid marks the lie',
  async (at) => {
    const { alice, card } = await lying(70, 2, { line: '/guess daily', at });
    expect(card.text).toMatch(/0–100 · 11 guesses left[\s\S]*is a lie/);
    for (const guess of [50, 75]) await alice.say(guess);
    expect((await alice.say(70)).text).toMatch(/Streak: 1.*\n.*3\/11\n> ⬆️🤥🎯\n/);
  },
);
