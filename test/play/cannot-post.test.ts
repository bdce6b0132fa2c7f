import { PermissionFlagsBits as Can, ChannelType } from 'discord.js';
import { expect, test } from 'vitest';
import { startGame } from '../support/game.ts';

const CAUSES = [
  'View Channel',
  'Send Messages in Threads',
  'Send Messages',
  'Connect',
  'time-out',
  'locked',
  'private thread',
];
const causesIn = ({ text }) => [...new Set(text.match(new RegExp(CAUSES.join('|'), 'g')))];

const threadOf = ({ discord, guild }, fields, denied = 0n) =>
  discord.addChannel(guild, { parent: discord.addChannel(guild, { denied }), ...fields });

test.each([
  ['Send Messages', ({ discord, guild }) => discord.addChannel(guild, { denied: Can.SendMessages })],
  ['View Channel', ({ discord, guild }) => discord.addChannel(guild, { denied: Can.ViewChannel })],
  ['Connect', ({ discord, guild }) => discord.addChannel(guild, { type: ChannelType.GuildVoice, denied: Can.Connect })],
  ['Send Messages in Threads', (game) => threadOf(game, {}, Can.SendMessagesInThreads)],
  ['locked', (game) => threadOf(game, { isLocked: true })],
  ['private thread', (game) => threadOf(game, { type: ChannelType.PrivateThread })],
  ['time-out', ({ discord, guild }) => discord.timeOutBot(guild, true)],
])('where the cause is %s, the settings and every refusal name that and nothing else', async (cause, close) => {
  const game = await startGame();
  const channel = close(game) ?? game.channel;
  const admin = game.player('admin', { isManager: true, channel: Object.assign(channel, { name: 'closed' }) });
  const events = channel.parent ? [] : ['digest #closed true', 'standing-race #closed true'];
  for (const line of ['settings', 'giveaway prize:Teapot', ...events]) {
    const answer = await admin.slash(`/guess-admin ${line}`);
    expect([line, answer.isPrivate, causesIn(answer)]).toEqual([line, true, [cause]]);
    expect(answer.text).not.toContain('all that I need');
  }
});

test('the settings name every cause in the channel of an event', async () => {
  const game = await startGame();
  const admin = game.player('admin', { isManager: true });
  const news = game.discord.addChannel(game.guild, { name: 'news' });
  await admin.slash('/guess-admin digest #news true');
  game.discord.deny(news, Can.ViewChannel | Can.SendMessages);
  expect((await admin.slash('/guess-admin settings')).text).toContain(
    'I cannot post in #news. Give me View Channel and Send Messages there.',
  );
});
