import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { DAY, HOUR } from '../support/game.ts';
import { startGiveaway } from '../support/giveaway.ts';
import { backUp, restore } from '../support/stores.ts';

/** Backs up a giveaway that alice has entered, and restores it so much later. */
async function restoreAfter(ms) {
  const table = await startGiveaway();
  const { game, alice, card } = table;
  await alice.enter(card, 1);
  const url = `sqlite://${game.file}`;
  const posted = await game.during(() =>
    game.restart(async () => {
      const text = await backUp(url);
      rmSync(game.file);
      game.now += ms;
      await restore(url, text, game.now);
    }),
  );
  return { ...table, posted };
}

test('before its deadline, it goes on as usual', async () => {
  const { game, posted } = await restoreAfter(HOUR - 1);
  expect(posted).toEqual([]);
  expect((await game.skip(1))[0].text).toMatch(/^@alice wins/);
});

test('after its deadline, it says so once, takes no guesses, and is drawn by its host', async () => {
  const { game, host, bob, card, posted } = await restoreAfter(HOUR);
  expect(posted).toMatchObject([{ text: expect.stringContaining('restored') }]);
  expect(await game.during(() => game.restart(() => (game.now += DAY)))).toEqual([]);
  expect(await bob.enter(card, 500)).toMatchObject(note('not entered'));
  expect(await bob.slash('/guess status')).toMatchObject(note('waiting for its host'));
  const question = await host.slash('/guess-mod stop');
  expect(question.buttons).toEqual(['Call it off', 'Draw now']);
  await game.during(() => host.member.press(question.message, 'Draw now'));
  await game.skip(0);
  expect(game.shown.at(-1).text).toMatch(/^@alice wins/);
});

test('if nobody stops it, it is called off after a week', async () => {
  const { game } = await restoreAfter(30 * DAY);
  expect(await game.skip(7 * DAY - 1)).toEqual([]);
  expect(await game.skip(1)).toMatchObject([{ text: expect.stringContaining('called off') }]);
});
