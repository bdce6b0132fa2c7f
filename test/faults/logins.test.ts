import { GatewayCloseCodes } from 'discord.js';
import { expect, test } from 'vitest';
import { waitBeforeLogin } from '../../src/discord/gateway/logins.ts';
import { MINUTE, SECOND, startGame } from '../support/game.ts';
import { startHost } from '../support/process.ts';

test.each([
  [20, 29 * MINUTE, 0],
  [19, 29 * MINUTE, 2 * MINUTE + SECOND],
  [11, 2 * MINUTE, 0],
  [10, 2 * MINUTE, 2 * MINUTE + SECOND],
  [0, 60 * MINUTE, 60 * MINUTE + SECOND],
])('with %i logins left and %i ms until the reset, the wait is %i ms', (remaining, reset_after, waitMs) => {
  expect(waitBeforeLogin({ remaining, reset_after })).toBe(waitMs);
});

test('a start with no logins left says so, and logs in after the reset', async () => {
  const host = await startHost();
  const { logins } = host.discord.world;
  Object.assign(logins, { remaining: 0, reset_after: SECOND });
  const bot = host.spawn(['start']);
  await expect.poll(() => bot.output).toContain("Only 0 of the day's logins remain, so the bot waits 2 s");
  logins.remaining = 1000;
  await expect.poll(() => bot.output).toContain('"Ready"');
  expect(logins.remaining).toBe(999);
});

test.each([
  ['too few are left', (discord) => Object.assign(discord.world.logins, { remaining: 10 }), 'Only 10 of'],
  ['the limit cannot be read', (discord) => Object.assign(discord, { fault: () => ({ status: 500 }) }), 'did not say'],
])('a running bot whose session ends does not log in while %s', async (_, spoil, logged) => {
  const game = await startGame();
  spoil(game.discord);
  const { remaining } = game.discord.world.logins;
  game.discord.gateway.disconnect(GatewayCloseCodes.SessionTimedOut);
  await expect.poll(() => game.log).toContain(logged);
  await game.running.stop();
  expect(game.discord.world.logins.remaining).toBe(remaining);
});

test('a start stays within the limit on /gateway/bot, and the next login reads the limit again', async () => {
  const game = await startGame({ rateLimits: true });
  const statuses = () => game.calls.filter(({ path }) => path === '/gateway/bot').map(({ status }) => status);
  expect(statuses()).toEqual([200, 200]);
  const headers = { authorization: `Bot ${game.discord.world.token}` };
  expect((await fetch(`${game.discord.apiUrl}/v10/gateway/bot`, { headers })).status).toBe(429);
  expect(game.refusals.splice(0)).toHaveLength(1);
  game.discord.gateway.disconnect(GatewayCloseCodes.SessionTimedOut);
  await expect.poll(() => game.discord.world.logins.remaining).toBe(998);
  expect(statuses()).toEqual([200, 200, 429, 200]);
});
