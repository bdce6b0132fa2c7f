import { ApplicationCommandType, GatewayCloseCodes } from 'discord.js';
import { expect, test } from 'vitest';
import { failNext, isCallback, isMessage } from '../support/faults.ts';
import { MINUTE, startGame } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { freePort } from '../support/redis.ts';

async function playing() {
  const port = await freePort();
  const game = await startGame({ env: { HTTP_PORT: String(port) } });
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  const health = async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).status;
  const check = async (times = 1) => {
    for (let left = times; left > 0; left--) await game.running.bot.watchdog.check();
  };
  return { game, alice, health, check };
}

test.each([
  [429, true, {}, 'does not say for how long'],
  [429, false, { 'retry-after': '1' }, 'blocked this address (HTTP 429) for 1 s'],
  [403, true, { 'retry-after': '1' }, 'for 1 s'],
])(
  'a block by %i (as a page: %s) is logged, fails health and is retried slowly',
  async (status, isPage, headers, words) => {
    const { game, alice, health } = await playing();
    game.discord.fault = () => ({ status, headers, isPage });
    await alice.slash('/guess help');
    game.discord.fault = undefined;
    const calls = game.calls.length;
    await alice.slash('/guess help');
    expect([game.calls.length, await health()]).toEqual([calls, 503]);
    expect(game.log).toContain(words);
    expect((await alice.say(5)).text).toContain('too low');
    expect(await health()).toBe(200);
  },
);

test('a round does not time out during a block, and has its full time again afterwards', async () => {
  const { game, alice, check } = await playing();
  failNext(game, 1, isCallback, { status: 429, headers: { 'retry-after': '0.01' } });
  await game.player('bob').slash('/guess help');
  await game.skip(20 * MINUTE);
  await expect.poll(() => check().then(() => game.running.bot.watchdog.isHealthy)).toBe(true);
  await game.skip(9 * MINUTE);
  expect((await alice.say(5)).text).toContain('too low');
});

test('a long wait is logged with its length, and fails health', async () => {
  const { game, alice, health } = await playing();
  failNext(game, 1, isMessage, { status: 429, headers: { 'x-ratelimit-scope': 'user', 'retry-after': '600' } });
  alice.member.type('5');
  await expect.poll(() => game.log).toContain('a wait of 10 min');
  expect(await health()).toBe(503);
});

test.each([true, false])('a 429 at startup (from Cloudflare: %s) is reported with its length', async (isPage) => {
  const host = await startHost();
  host.discord.fault = () => ({ status: 429, headers: { 'retry-after': '82800' }, isPage });
  expect(await host.run(['start'])).toMatchObject({ code: 1, output: expect.stringContaining('23 h') });
  expect(host.calls).toHaveLength(1);
});

test('the bot recovers from one 401, and stops if the token stays refused', async () => {
  const { game, alice, check } = await playing();
  failNext(game, 1, isMessage, { status: 401 });
  expect((await alice.say(5)).text).toContain('too low');
  game.discord.fault = () => ({ status: 401 });
  alice.member.type('6');
  await expect.poll(() => game.running.bot.watchdog.isHealthy).toBe(false);
  await check(2);
  expect(await game.running.failed).toMatchObject({ exitCode: 78, message: expect.stringContaining('DISCORD_TOKEN') });
  game.discord.fault = undefined;
});

test('a failed handshake at the start is tried again', async () => {
  const host = await startHost();
  host.discord.gateway.failingHandshakes = 1;
  await host.start();
  expect((await host.player('alice').slash('/guess start hard')).text).toContain('5 guesses left');
});

test('a gateway that cannot be reached is logged, and so is its return', async () => {
  const { game, health, check } = await playing();
  const { gateway } = game.discord;
  gateway.failingHandshakes = 1000;
  gateway.disconnect(GatewayCloseCodes.UnknownError);
  await expect.poll(health).toBe(503);
  await check(3);
  expect(game.log).toContain('gateway cannot be reached');
  gateway.failingHandshakes = 0;
  await expect.poll(health).toBe(200);
  await check();
  expect(game.log).toContain('reached again');
});

test('an Entry Point command is kept, and causes no needless registration', async () => {
  const game = await startGame();
  const { world } = game.discord;
  const launch = { name: 'launch', description: 'Launch', type: ApplicationCommandType.PrimaryEntryPoint, handler: 2 };
  await game.restart(() => (world.commands = [launch]));
  await game.restart();
  expect(world.commands.map(({ name }) => name)).toEqual(expect.arrayContaining(['guess', 'launch']));
  expect(game.calls.filter(({ method }) => method === 'PUT')).toHaveLength(2);
});

test('while Discord has none of its commands it says so, fails health and tries again', async () => {
  const { game, health, check } = await playing();
  game.discord.fault = ({ method }) => method === 'PUT' && { status: 400, code: 30_034 };
  await game.restart(() => (game.discord.world.commands = []));
  expect([game.log, await health()]).toEqual([expect.stringContaining('nobody can play'), 503]);
  game.discord.fault = undefined;
  await check(2);
  expect(await health()).toBe(200);
});

test('a shard that is connected answers while another waits to log in', async () => {
  const host = await startHost({ shards: 2, loginsAtOnce: 1 });
  const { discord } = host;
  const players = [host.player('alice'), host.player('bob', discord.addChannel(discord.addGuild()))];
  host.spawn(['start']);
  const connected = () => players.filter(({ member }) => discord.gateway.isServing(member.channel.guild));
  await expect.poll(connected).toHaveLength(1);
  expect((await connected()[0].slash('/guess start hard')).text).toContain('5 guesses left');
  expect(connected()).toHaveLength(1);
});
