import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { DAY, HOUR } from '../support/game.ts';
import { startGiveaway } from '../support/giveaway.ts';
import { backUp, restore } from '../support/stores.ts';

/** Backs the store up, and restores it so much later. Resolves to what the bot then posts. */
function restoreLater(game, ms) {
  const url = `sqlite://${game.file}`;
  return game.during(() =>
    game.restart(async () => {
      const text = await backUp(url);
      rmSync(game.file);
      game.now += ms;
      await restore(url, text);
    }),
  );
}

/** A restored giveaway that alice had entered. */
async function restoreAfter(ms) {
  const table = await startGiveaway();
  await table.alice.enter(table.card, 1);
  return { ...table, posted: await restoreLater(table.game, ms) };
}

test('before its deadline, it takes no guess until its host reopens it, and then keeps that deadline', async () => {
  const { game, host, bob, card, posted } = await restoreAfter(HOUR / 2);
  expect(posted).toMatchObject([{ text: expect.stringContaining('guesses made after that backup are lost') }]);
  expect(await bob.enter(card, 500)).toMatchObject(note('no more guesses'));
  expect((await game.player('mod', { isModerator: true }).slash('/guess-mod stop')).buttons).toEqual(['Call it off']);
  const question = await host.slash('/guess-mod stop');
  expect(question).toMatchObject({ ...note('unfair'), buttons: ['Call it off', 'Draw now', 'Reopen'] });
  const [, again] = await game.during(() => host.member.press(question.message, 'Reopen'));
  expect(again.text).toContain(/Deadline: .*/.exec(card.text)[0]);
  expect(await bob.enter(again, 500)).toMatchObject(note('is entered'));
  expect(await game.skip(HOUR / 2 - 1)).toEqual([]);
  expect((await game.skip(1))[0].text).toMatch(/^@bob wins/);
});

test('it is not drawn at its own deadline, and cannot be reopened from then on', async () => {
  const { game, host } = await restoreAfter(HOUR / 2);
  const question = await host.slash('/guess-mod stop');
  expect(await game.skip(HOUR / 2)).toEqual([]);
  expect((await host.press(question, 'Reopen')).text).toContain('deadline has passed');
});

test('a second restore does not take the week of waiting for its deadline', async () => {
  const { game, host } = await restoreAfter(HOUR / 2);
  await restoreLater(game, HOUR);
  expect((await host.slash('/guess-mod stop')).buttons).toEqual(['Call it off', 'Draw now']);
});

test('with no entrants, stop still asks', async () => {
  const { game, host } = await startGiveaway();
  await restoreLater(game, 0);
  expect((await host.slash('/guess-mod stop')).buttons).toContain('Reopen');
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
