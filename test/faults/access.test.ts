import { ApplicationCommandType, GatewayCloseCodes } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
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

test.each([
  ['a page', { isPage: true }],
  ['JSON', {}],
  ['a long rate limit', { headers: { 'retry-after': '82800', 'x-ratelimit-scope': 'user' } }],
])('after a 429 that is %s, doctor fails and start waits, and both give its length', async (_, fault) => {
  const host = await startHost();
  host.discord.fault = () => ({ status: 429, headers: { 'retry-after': '82800' }, ...fault });
  expect(await host.run(['doctor'])).toMatchObject({ code: 1, output: expect.stringMatching(/FAIL.*23 h/) });
  const bot = host.spawn(['start']);
  await expect.poll(() => bot.output).toMatch(/"warn".*23 h/);
  expect([(await bot.kill('SIGTERM')).code, host.calls.length]).toEqual([0, 2]);
});

test.each([0, 1, 2])('a block that begins with request %i of a start is waited out', async (index) => {
  const host = await startHost();
  host.discord.fault = () => host.calls.length === index && { status: 429, headers: { 'retry-after': '0.3' } };
  expect((await host.start()).output).toMatch(/"warn".*blocked this address/);
  expect((await host.player('alice').slash('/guess start easy')).text).toContain('10 guesses left');
});

const PROXY_LIMIT = { status: 429, isEmpty: true, headers: { 'retry-after': '0.3' } };

test('a rate limit from the REST proxy is no block, at the start or later, and holds up only its own channel', async () => {
  const { game, alice, health } = await playing();
  failNext(game, 2, () => true, PROXY_LIMIT);
  await game.restart();
  const bob = game.player('bob', { channel: game.discord.addChannel(game.guild) });
  await bob.slash('/guess start easy');
  game.discord.fault = ({ path }) => path.includes(game.channel.id) && PROXY_LIMIT;
  const calls = game.calls.length;
  alice.member.type('5');
  await expect.poll(() => game.calls.length).toBeGreaterThan(calls);
  bob.member.type('7');
  await expect.poll(() => game.shown.at(-1).text).toContain('7 is too low');
  expect(await health()).toBe(200);
  game.discord.fault = undefined;
  await expect.poll(() => game.shown.at(-1).text).toContain('5 is too low');
  expect(game.log).not.toContain('blocked');
});

test('an empty 429 that names no wait is a block', async () => {
  const { game, alice, health } = await playing();
  failNext(game, 1, isCallback, { status: 429, isEmpty: true });
  await alice.slash('/guess help');
  expect(await health()).toBe(503);
});

test('a reply that was already made is blamed on a second copy, at most once an hour', async () => {
  const { game, alice } = await playing();
  const warnings = () => game.log.match(/second copy/g)?.length ?? 0;
  failNext(game, 1, isCallback, { status: 400, code: 50035 });
  await alice.slash('/guess help');
  expect([warnings(), game.log]).toEqual([0, expect.stringContaining('Injected fault')]);
  game.discord.fault = (call) => isCallback(call) && { status: 400, code: 40060 };
  await alice.slash('/guess help');
  expect(warnings()).toBe(1);
  await game.skip(59 * MINUTE);
  // The log also holds back a repeated warning, for five seconds of real time.
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 6000);
  onTestFinished(() => vi.restoreAllMocks());
  await game.during(() =>
    game.player('admin', { isManager: true }).member.autocomplete('/guess-admin timezone zone:par', 'zone'),
  );
  expect(warnings()).toBe(1);
  await game.skip(MINUTE);
  await alice.slash('/guess help');
  expect(warnings()).toBe(2);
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
