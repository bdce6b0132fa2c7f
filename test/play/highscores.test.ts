import { expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, MINUTE, startGame } from '../support/game.ts';

test('the board is five best scores, the earlier of equals first, and the caller’s own place', async () => {
  const game = await startGame();
  const players = [...'abcdefg'].map((name) => game.player(name));
  for (const [index, guesses] of [3, 2, 2, 4, 5, 6, 7].entries()) await game.win(players[index], 'easy', guesses);
  expect((await game.win(players[1], 'easy', 2)).text).not.toContain('on the Easy board');
  await game.win(players[2], 'easy', 9);
  expect((await game.win(players[3], 'easy', 1)).text).toContain('#1 on the Easy board');

  const top = [
    'd · 100 · 1 guess',
    'b · 50 · 2 guesses',
    'c · 50 · 2 guesses',
    'a · 33 · 3 guesses',
    'e · 20 · 5 guesses',
  ];
  expect(rowsOf(await players[0].slash('/highscores'))).toEqual(top);
  expect((await players[6].slash('/highscores')).text).toContain('#7 You · 14');
  expect(rowsOf(await players[6].slash('/guess start easy'))).toEqual(top);
});

test('each mode and server has its own board, and 0 is never listed', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await game.win(alice, 'custom max:1000000', 2);
  await alice.slash('/guess start easy');
  await alice.say(-1);
  expect(rowsOf(await alice.slash('/highscores mode:custom'))).toEqual(['alice · 500,000 · 2 guesses · 1–1,000,000']);
  expect(rowsOf(await alice.slash('/highscores mode:easy'))).toEqual([]);
  const abroad = alice.in(game.discord.addChannel(game.discord.addGuild()));
  expect(rowsOf(await abroad.slash('/highscores mode:custom'))).toEqual([]);
});

test('oneshot ranks by total', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  for (const player of [alice, bob, bob]) await game.win(player, 'oneshot');
  expect(rowsOf(await bob.slash('/highscores'))).toEqual(['bob · 40 · 2 wins', 'alice · 20 · 1 win']);
});

test('with no mode it shows the caller’s last, else the last won here, else normal', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  expect((await bob.slash('/highscores')).text).toContain('Normal');
  await game.win(alice, 'hard');
  await alice.slash('/guess start hell');
  expect((await bob.slash('/highscores')).text).toContain('Hard');
  expect((await alice.slash('/highscores')).text).toContain('Hell');
});

test('the menu switches the caller’s board, and gives anyone else a private one', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const board = await alice.slash('/highscores');
  expect(await alice.pick(board, 'hell')).toMatchObject({ isEdit: true, text: expect.stringContaining('Hell') });
  expect(await bob.pick(board, 'easy')).toMatchObject(note('Easy'));
});

test('a name is shown as last seen, as plain text', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await game.win(alice, 'easy');
  alice.user.nick = ':x: @everyone **<@&1> [a](//b)\u202e';
  await alice.slash('/guess status');
  await game.restart();
  expect((await bob.slash('/highscores')).raw).toContain(
    String.raw`🥇 \:x\: \@everyone \*\*\<\@&1\> \[a\]\(\/\/b\) · `,
  );
});

test('More shows the rest of a board privately, 20 at a time', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  for (let index = 1; index <= 26; index++) {
    await game.win(game.player(`p${index}`), 'easy');
    if (index === 5) expect((await alice.slash('/highscores easy')).buttons).toEqual([]);
  }
  const page = await alice.press(await alice.slash('/highscores easy'), 'More');
  expect([page.isPrivate, rowsOf(page).length]).toEqual([true, 20]);
  expect(page.text).toContain('\n#6 p6 ');
  const last = await alice.press(page, 'More');
  expect(last).toMatchObject({ isEdit: true, buttons: [], text: expect.stringMatching(/Easy\n#26 p26 [^\n]*$/) });
});

test("with no period, this week's five follow the all-time five, also from the menu", async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await game.win(alice, 'easy');
  await game.skip(7 * DAY);
  expect((await bob.slash('/highscores easy')).text).not.toContain('This week');
  await game.win(bob, 'easy', 2);
  const both = /alice · 100.*\n.*bob · 50.*\n\nThis week\n🥇 bob · 50 .*\n\n👑 Last week's champion: alice\n/;
  expect((await bob.slash('/highscores')).text).toMatch(both);
  expect((await bob.pick(await bob.slash('/highscores hard'), 'easy')).text).toMatch(both);
  expect((await bob.pick(await bob.slash('/highscores hard all'), 'easy')).text).not.toContain('This week');
});

test("once five first-guess wins fill the top five, the start card shows this week's board", async () => {
  const game = await startGame();
  for (const name of 'abcd') await game.win(game.player(name), 'easy');
  await game.win(game.player('e'), 'easy', 2);
  expect((await game.player('f').slash('/guess start easy')).text).toContain('Top five');
  await game.win(game.player('g'), 'easy');
  await game.skip(7 * DAY);
  await game.win(game.player('h'), 'easy', 2);
  expect((await game.player('i').slash('/guess start easy')).text).toContain('This week\n🥇 h · 50 points in total\n');
});

test('a round that ends before any guess in its range is not one of the ten, and a card says once they are used', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  for (const ending of ['quit', 500]) {
    await alice.slash('/guess start oneshot');
    expect((await alice.say(ending)).text).toContain('not one of your ten');
  }
  await alice.slash('/guess start oneshot');
  await game.skip(10 * MINUTE);
  expect((await alice.say(15)).text).not.toContain('/10');
  for (let round = 1; round <= 10; round++) {
    expect((await alice.slash('/guess start oneshot')).text).not.toContain('will not count');
    expect((await alice.say(15)).text).toContain(`${round}/10`);
  }
  expect((await alice.slash('/guess start oneshot')).message.content).toContain('will not count');
  await alice.say(15);
  expect((await alice.slash('/guess start easy')).text).not.toContain('will not count');
});
