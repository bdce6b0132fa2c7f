import { createHash } from 'node:crypto';
import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SALT, startGame } from '../support/game.ts';

test('the recap grades each guess and lets the player verify the secret', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  game.draws.push(75);
  const card = await alice.slash('/guess start easy');
  await alice.say(50);
  const recap = await alice.press(await alice.say(75), 'Recap');
  expect(recap.isPrivate).toBe(true);
  expect(recap.text).toContain('────────●──────── 50 ✓\n········────●──── 75 ✓');
  expect(recap.text).toContain('Skill: 100% · Luck: +31');
  expect(recap.text).toContain(`Salt: ${SALT}`);
  expect(card.text).toContain(`Fingerprint: ${createHash('sha256').update(`75:${SALT}`).digest('hex').slice(0, 16)}`);

  const sloppy = await alice.press(await game.win(alice, 'easy', 2), 'Recap');
  expect(sloppy.text).toMatch(/●───────◇──────── 1 ◇ 50\n[\s\S]*Skill: \d\d%/);
});

test('a recap is its player’s, until they finish another round', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const end = await game.win(alice, 'easy');
  await game.win(bob, 'easy');
  expect((await bob.press(end, 'Recap')).text).toContain('your own latest round');
  await alice.say('y');
  await game.restart();
  expect((await alice.press(end, 'Recap')).text).toContain('Skill');
  await alice.say(-1);
  expect((await alice.press(end, 'Recap')).text).not.toContain('Skill');
});

test.each(['given up', 'timed out'])('a round that was %s has no luck and no praise', async (how) => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  await alice.say(50);
  if (how === 'timed out') await game.skip(10 * MINUTE);
  const { text } = await alice.press(await alice.say(-1), 'Recap');
  expect(text).toContain('Skill: 100%\n-# Skill compares');
  expect(text).not.toMatch(/luck|Nobody could/i);
});

test('a round with no guess has no recap, even from the button of a merged message', async () => {
  const game = await startGame();
  const [alice, bob, carol] = ['alice', 'bob', 'carol'].map((name) => game.player(name));
  for (const player of [alice, bob, carol]) await player.slash('/guess start easy');
  const [, merged] = await game.behindAPost(
    () => carol.member.type('1'),
    () => [alice.member.type('-1'), bob.member.type('100')],
  );
  expect((await alice.press(merged, 'Recap')).text).toContain('no guess in that round');
  await alice.slash('/guess start easy');
  expect((await alice.say(-1)).buttons).not.toContain('Recap');
});

test('the tip is given whenever a better guess existed, also close to best play', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  game.draws.push(10);
  await alice.slash('/guess start easy');
  const { text } = await alice.press(await alice.say(10), 'Recap');
  expect(text).toContain('very nearly perfect.\nTip: guess near the middle');
});

test('the stats keep a name out of the title, where its escapes would show', async () => {
  const { message } = await (await startGame()).player('a_b*c').slash('/stats');
  expect(message.embeds[0].title).toBe('📊 Stats');
  expect(message.embeds[0].description).toContain('a\\_b\\*c');
});

test('the recap of a very long round fits a plain message', async () => {
  const game = await startGame();
  game.discord.deny(game.channel, PermissionFlagsBits.EmbedLinks);
  const alice = game.player('alice');
  await alice.slash('/guess start custom max:1000000000');
  for (let guess = 0; guess < 50; guess++) await alice.slash(`/guess number ${900_000_000 + guess}`);
  expect((await alice.press(await alice.say(-1), 'Recap')).text).toMatch(/…and \d+ more/);
});

test('stats count every solo round, and chart the wins', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  for (const guesses of [3, 3, 2]) await game.win(alice, 'easy', guesses);
  await game.win(alice, 'custom max:100', 14);
  await alice.slash('/guess start hard');
  await game.passUnnoticed(HOUR);
  const { text } = await bob.slash('/stats @alice');
  expect(text).toContain('alice\nSolo rounds · Played: 5 · Won: 4\nBest score: 50 (Easy)');
  expect(text).toContain(' 1  ░░░░░░░░░░░░ 0\n 2  ██████░░░░░░ 1\n 3  ████████████ 2');
  expect(text).toMatch(/11\+ ██████░░░░░░ 1$/);
  expect((await bob.slash('/stats')).text).toContain('Played: 0 · Won: 0');
});
