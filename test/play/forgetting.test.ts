import { expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, MINUTE, startGame, winDaily } from '../support/game.ts';
import { dump } from '../support/stores.ts';

async function setUp() {
  const game = await startGame();
  const [alice, bob, admin] = [game.player('alice'), game.player('bob'), game.player('admin', { isManager: true })];
  const confirm = async (player, line) => {
    const { message } = await player.slash(line);
    return (await game.during(() => player.member.press(message, 'Confirm'))).map(({ text }) => text).join('\n');
  };
  return {
    game,
    alice,
    bob,
    admin,
    forget: () => confirm(alice, '/guess forget'),
    erase: () => confirm(admin, '/guess-admin erase @alice'),
    duel: async () => bob.press(await alice.slash('/guess duel @bob'), 'Accept'),
    stored: () => dump(`sqlite://${game.file}`),
  };
}

test.each([0, 10 * MINUTE])(
  'a daily that was begun %i ms ago stays used, through a second forget and a restart',
  async (idleMs) => {
    const { game, alice, forget } = await setUp();
    await alice.slash('/guess daily');
    await game.skip(idleMs);
    await forget();
    await forget();
    await game.restart();
    expect(await alice.slash('/guess daily')).toMatchObject(note("played today's"));
    await game.skip(DAY);
    expect(await winDaily(alice)).toContain('Streak: 1');
  },
);

test("the week's rounds, even an open one, stay in the used quota without a score until the week ends", async () => {
  const { game, alice, forget, stored } = await setUp();
  await game.win(alice, 'easy');
  await alice.slash('/guess start easy');
  await alice.say(1);
  await forget();
  // The used quota is stored under the key 'spent'.
  const usedQuota = async () => Object.entries(await stored()).filter(([key]) => key.includes('spent'));
  expect(await usedQuota()).toMatchObject([
    [expect.any(String), { tallies: { 'easy-week': { score: 0, rounds: 2 } } }],
  ]);
  expect(JSON.stringify(await stored())).not.toMatch(new RegExp(`alice|${alice.user.id}`));
  await game.skip(4 * DAY);
  expect((await game.win(alice, 'easy', 2)).text).toContain('50 points after 3/10');
  await game.skip(DAY);
  expect(await usedQuota()).toEqual([]);
});

test("a removal leaves the week's rounds used", async () => {
  const { game, alice, admin } = await setUp();
  await game.win(alice, 'easy');
  await admin.slash('/guess-admin remove @alice');
  expect((await game.win(alice, 'easy', 2)).text).toContain('50 points after 2/10');
});

test('a duel is forfeited, its rival is told, and the rated duels stay used', async () => {
  const { bob, forget, duel } = await setUp();
  for (const _ of [1, 2, 3]) {
    expect((await duel()).text).not.toContain('unrated');
    expect(await forget()).toContain('@bob wins the duel, because @alice gave up');
  }
  expect(rowsOf(await bob.slash('/highscores duel'))).toEqual(['bob · 1,046']);
  expect((await duel()).text).toContain('unrated');
});

test('whether a duel is rated is settled when it is accepted', async () => {
  const { game, bob, duel } = await setUp();
  game.now = Date.parse('2026-03-04T23:59:50Z');
  for (const _ of [1, 2, 3]) await bob.press(await duel(), 'Quit');
  const fourth = await duel();
  await game.skip(20_000);
  expect((await bob.press(fourth, 'Quit')).text).toContain('unrated');
  expect((await bob.press(await duel(), 'Quit')).text).toContain('Ratings');
});

test('the cooldown on invitations still applies after forget', async () => {
  const { alice, forget } = await setUp();
  await alice.slash('/guess duel @bob');
  await forget();
  expect(await alice.slash('/guess duel @bob')).toMatchObject(note('did not lead to a duel'));
});

test('erase removes all that forget kept', async () => {
  const { game, alice, bob, forget, erase, duel, stored } = await setUp();
  await winDaily(alice);
  await game.win(alice, 'easy');
  await bob.press(await duel(), 'Quit');
  await alice.slash('/guess duel @bob');
  await forget();
  const kept = async () =>
    Object.keys(await stored())
      .join()
      .match(/spent|rivalry|cooldown/g);
  expect(await kept()).toEqual(['cooldown', 'rivalry', 'spent']);
  await erase();
  expect(await kept()).toBeNull();
});

test('forget deletes an entry in a giveaway that has just ended, before the cleanup runs', async () => {
  const { game, alice, admin, forget, stored } = await setUp();
  await alice.enter(await admin.slash('/guess-admin giveaway prize:Teapot'), 1);
  game.running.bot.scheduler.stop();
  const question = await admin.slash('/guess-admin stop');
  await game.during(() => admin.member.press(question.message, 'Call it off'));
  await forget();
  const entries = JSON.stringify(Object.entries(await stored()).filter(([key]) => /entry|closest|sweep/.test(key)));
  expect(entries).toContain('sweep');
  expect(entries).not.toContain(alice.user.id);
});

test('forgetting erases who lost the latest duel, for the winner too', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await bob.press(await bob.press(await alice.slash('/guess duel @bob'), 'Accept'), 'Quit');
  const stored = async () => JSON.stringify(await dump(`sqlite://${game.file}`));
  expect(await stored()).toContain('lastLoser');
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  expect(await stored()).not.toContain('lastLoser');
});
