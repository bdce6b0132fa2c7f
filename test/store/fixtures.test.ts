import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rowsOf } from '../support/discord.ts';
import { startGame } from '../support/game.ts';

// The fixtures are real databases. Never regenerate one: add another when the records change.
async function open(fixture) {
  const game = await startGame();
  const channel = game.discord.addChannel(game.guild, { id: '300000000000000001' });
  await game.restart(() => copyFileSync(new URL(`../fixtures/${fixture}`, import.meta.url), game.file));
  const [alice, bob, carol] = ['alice', 'bob', 'carol'].map((name, index) =>
    game.player(name, { id: `20000000000000000${index + 1}`, channel }),
  );
  return { game, alice, bob, carol };
}

test('a database of solo play, whose records lack the optional fields, opens and plays on', async () => {
  const { game, alice, bob } = await open('format-1-solo.sqlite');
  expect(rowsOf(await bob.slash('/highscores mode:easy'))).toEqual(['alice · 25 · 4 guesses']);
  expect(rowsOf(await bob.slash('/highscores mode:custom'))).toEqual(['bob · 25 · 2 guesses · 1–50']);
  await game.win(alice, 'oneshot');
  expect(rowsOf(await alice.slash('/highscores'))).toEqual(['alice · 40 · 2 wins']);
  const end = await bob.slash('/guess number 42');
  expect(end.text).toContain('Found in 2 guesses');
  expect((await bob.press(end, 'Recap')).text).toContain('Skill');
  expect((await bob.slash('/stats')).text).toContain('Played: 1 · Won: 1');
});
