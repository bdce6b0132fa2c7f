import { MessageType, PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { MODES } from '../../src/game/rules.ts';
import { DAY, HOUR, startGame, winDaily } from '../support/game.ts';

test('a mention of the bot that is no move gets a clickable pointer', async () => {
  const game = await startGame();
  const { bot, commands } = game.discord.world;
  const alice = game.player('alice');
  for (const rest of ['', ' Help?', ' play', ' 20', ' is it 20?', ' quit']) {
    await game.skip(20_000);
    expect((await alice.say(`<@${bot.id}>${rest}`)).raw).toContain(`</guess help:${commands[0].id}>`);
  }
  for (const chat of [`ask <@${bot.id}>`, `<@${alice.user.id}>`, 'help']) expect(await alice.say(chat)).toBeUndefined();
});

test('a player who addresses the bot with a number among words gets a free hint', async () => {
  const game = await startGame();
  const { bot } = game.discord.world;
  const [alice, reply] = [game.player('alice'), { type: MessageType.Reply, mentions: [{ id: bot.id }] }];
  await game.player('bob').slash('/guess race');
  expect((await alice.say(`<@${bot.id}> is it 20?`)).text).toContain('whole number');
  expect((await alice.say('20 maybe', reply)).text).toContain('whole number');
  await alice.slash('/guess start easy');
  for (const chat of ['nice one', `ask <@${alice.user.id}>`, 'see https://example.com/20', 'top 1️⃣', '<:up2:1234> ok']) {
    expect(await alice.say(chat, reply)).toBeUndefined();
    expect((await alice.say(`<@${bot.id}> ${chat}`)).text).toContain('/guess help');
  }
  expect(await alice.say('20 maybe')).toBeUndefined();
  expect((await alice.say('/guess number value:20')).text).toContain('9 guesses left');
});

test('help names every command as a mention, and its advice fits the channel', async () => {
  const game = await startGame();
  const alice = game.player('alice', { isManager: true });
  const { raw } = await alice.slash('/guess help');
  expect([raw.includes('`/'), raw.includes('Start a round with a button below, and then type')]).toEqual([false, true]);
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
  const { text, isPrivate } = await (await startGame()).player('alice', { isManager: true }).slash('/guess help');
  expect(isPrivate).toBe(true);
  expect(text.split('\n').length).toBeLessThan(20);
  for (const name of [...MODES, 'giveaway', 'settings', 'week', 'champion']) expect(text).toContain(name);
});

test('help says when a round times out, and names the commands of staff to staff alone', async () => {
  const game = await startGame({ env: { ROUND_TIMEOUT_SECONDS: '90' } });
  const helpFor = async (rights) => (await game.player('someone', rights).slash('/guess help')).text;
  expect(await helpFor({})).toContain('90 seconds');
  expect((await helpFor({})).match(/guess-\w+/g)).toBeNull();
  expect((await helpFor({ isModerator: true })).match(/guess-\w+/g)).toEqual(['guess-mod']);
  expect((await helpFor({ isManager: true })).match(/guess-\w+/g)).toEqual(['guess-admin', 'guess-admin']);
});

describe.each([
  ['help', (_game, player) => player.slash('/guess help')],
  ['the pointer to it', (game, player) => player.say(`<@${game.discord.world.bot.id}>`)],
  ['the note that there is no round', (_game, player) => player.slash('/guess number 5')],
  ['a status with no game', (_game, player) => player.slash('/guess status')],
])('%s', (_, ask) => {
  test.each([
    ['Play', /8 guesses left.*Normal/s],
    ['Daily', /Daily.*One try a day/s],
    ['Liar', /10 guesses left.*Liar/s],
  ])('starts a game with a tap on %s', async (label, card) => {
    const game = await startGame();
    const alice = game.player('alice');
    expect(await alice.press(await ask(game, alice), label)).toMatchObject({
      isPrivate: false,
      text: expect.stringMatching(card),
    });
  });

  test('has no such buttons where games may not start', async () => {
    const game = await startGame();
    game.discord.addChannel(game.guild, { name: 'play' });
    const admin = game.player('admin', { isManager: true });
    await admin.slash('/guess-admin channel #play true');
    const { text, buttons } = await ask(game, admin);
    expect(buttons).toEqual([]);
    expect(text).toMatch(/#play|how to play/);
  });
});

test("a result offers the daily until its player has had today's", async () => {
  const game = await startGame();
  const alice = game.player('alice');
  expect((await alice.press(await game.win(alice, 'easy'), 'Daily')).text).toContain('One try a day');
  await game.skip(HOUR);
  expect((await game.win(alice, 'easy')).buttons).toEqual(['Play again', 'Recap']);
  await winDaily(alice);
  expect((await game.win(alice, 'easy')).buttons).toEqual(['Play again', 'Recap']);
  await game.skip(DAY);
  expect((await game.win(alice, 'easy')).buttons).toEqual(['Play again', 'Recap', 'Daily']);
});

test.each(['help', 'forget'])("/guess %s links the operator's privacy policy, if there is one", async (command) => {
  const answerWith = async (env) => (await (await startGame({ env })).player('alice').slash(`/guess ${command}`)).raw;
  expect(await answerWith({ PRIVACY_URL: 'https://example.com/my_own_policy' })).toContain(
    '<https://example.com/my_own_policy>',
  );
  expect(await answerWith({})).not.toContain('Privacy policy');
});

test.each(['example.com/privacy', 'javascript:alert(1)', 'https://example.com/> @everyone'])(
  '%s is refused as that link',
  async (url) => {
    await expect(startGame({ env: { PRIVACY_URL: url } })).rejects.toThrow('PRIVACY_URL must');
  },
);
