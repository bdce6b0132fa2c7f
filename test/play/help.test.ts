import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { MODES } from '../../src/game/rules.ts';
import { startGame } from '../support/game.ts';

test('a bare mention of the bot, or one with help, gets a clickable pointer', async () => {
  const game = await startGame();
  const { bot, commands } = game.discord.world;
  const alice = game.player('alice');
  for (const rest of ['', ' Help?']) {
    expect((await alice.say(`<@${bot.id}>${rest}`)).raw).toContain(`</guess help:${commands[0].id}>`);
  }
  for (const chat of [`<@${bot.id}> is fun`, `<@${alice.user.id}>`, 'help'])
    expect(await alice.say(chat)).toBeUndefined();
});

test('help names every command as a mention, and is true to its channel', async () => {
  const game = await startGame();
  const alice = game.player('alice', { isManager: true });
  const { raw } = await alice.slash('/guess help');
  expect([raw.includes('`/'), raw.includes('Type a number')]).toEqual([false, true]);
  game.discord.deny(game.channel, PermissionFlagsBits.SendMessages);
  expect((await alice.slash('/guess help')).text).toContain('cannot answer typed numbers');
  game.discord.addChannel(game.guild, { name: 'play' });
  await alice.slash('/guess-admin channel #play true');
  expect((await alice.slash('/guess help')).text).toContain('games start in #play');
});

test('a name that spells a command stays text', async () => {
  const game = await startGame();
  const alice = game.player('alice', { nick: '`/guess help`' });
  await game.win(alice, 'easy');
  await game.skip(7 * 86_400_000);
  const { raw } = await alice.slash('/highscores easy week');
  expect(raw).toContain('guess help');
  expect(raw).not.toContain('</guess');
});

test('help fits one private screen', async () => {
  const { text, isPrivate } = await (await startGame()).player('alice').slash('/guess help');
  expect(isPrivate).toBe(true);
  expect(text.split('\n').length).toBeLessThan(20);
  for (const name of [...MODES, 'giveaway', 'standing-race', 'digest', 'champion']) expect(text).toContain(name);
});
