import { expect, test } from 'vitest';
import { guildPayload } from '../../src/fake-discord/payloads.ts';
import { MINUTE, SECOND, startGame } from '../support/game.ts';

test('an event that cannot be read is logged with its type, and play goes on', async () => {
  const game = await startGame();
  await game.during(() => game.discord.gateway.dispatch(game.guild, 'GUILD_ROLE_CREATE', { guild_id: game.guild.id }));
  expect(game.log).toContain('Skipped a GUILD_ROLE_CREATE event');
  await game.win(game.player('alice'), 'easy');
});

test('an interaction that has only a channel_id starts its round in that channel', async () => {
  const game = await startGame();
  const { gateway } = game.discord;
  const dispatch = gateway.dispatch.bind(gateway);
  gateway.dispatch = (guild, type, { channel, ...payload }) =>
    dispatch(guild, type, { channel_id: channel?.id, ...payload });
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  expect((await alice.say(5)).text).toContain('too low');
});

test('when the bot is invited back, settings that name a deleted channel are cleared', async () => {
  const game = await startGame();
  const { discord, guild } = game;
  const [admin, gone] = [game.player('admin', { isManager: true }), discord.addChannel(guild, { name: 'gone' })];
  for (const name of ['games', 'gone']) await admin.slash(`/guess-admin channel #${name} true`);
  await game.during(() => discord.gateway.dispatch(guild, 'GUILD_DELETE', { id: guild.id }));
  await game.during(() => discord.gateway.dispatch(guild, 'GUILD_CREATE', { id: guild.id, unavailable: true }));
  guild.channels.delete(gone);
  await game.during(() => discord.gateway.dispatch(guild, 'GUILD_CREATE', guildPayload(guild, discord.world)));
  expect((await admin.slash('/guess-admin settings')).text).toContain('Games start in: #games · ');
});

test('no heartbeat is sent for a deadline that a later event has confirmed, or for a giveaway', async () => {
  const game = await startGame({ heartbeatMs: 2 ** 31 - 1 });
  const [alice, mod] = [game.player('alice'), game.player('mod', { isModerator: true })];
  const card = await alice.slash('/guess start easy');
  await mod.slash('/guess-mod giveaway Teapot minutes:20');
  const { scheduler } = game.running.bot;
  scheduler.stop();
  game.now += 10 * MINUTE;
  await game.during(() => game.discord.gateway.dispatch(game.guild, 'TYPING_START', { channel_id: '1' }));
  const before = game.discord.gateway.heartbeats;
  game.now += SECOND;
  scheduler.start();
  await game.skip(0);
  expect((await game.skip(10 * MINUTE))[0].text).toContain('Nobody entered');
  expect(game.discord.gateway.heartbeats).toBe(before);
  expect((await alice.press(card, 'Guess')).text).toContain('timed out');
});
