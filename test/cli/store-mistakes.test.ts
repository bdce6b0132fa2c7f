import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createServer } from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SqliteAdapter } from '../../src/store/adapters/sqlite-adapter.ts';
import { guildIds, withFormat } from '../../src/store/backend.ts';
import { startHost, winByHalving } from '../support/process.ts';
import { freePort, hasRedis, startRedis } from '../support/redis.ts';
import { connect, dump, newSqliteUrl, STORES } from '../support/stores.ts';

const failure = (code, words) => ({ code, output: expect.stringContaining(words) });
const pathOf = (url) => url.replace('sqlite://', '');

async function playedOn(url) {
  const host = await startHost();
  const env = { DATABASE_URL: url };
  const bot = await host.start(env);
  await winByHalving(host.player('alice'), 100);
  return { host, env, bot };
}

describe.each(STORES)('with $kind', ({ newUrl, skip }) => {
  test.skipIf(skip)("another application's token is refused, and a backup is the way to move", async () => {
    const { host, env, bot } = await playedOn(await newUrl());
    expect(bot.output).toContain('Made a new store');
    await bot.kill('SIGTERM');
    const before = await dump(env.DATABASE_URL);
    const stranger = await startHost();
    stranger.discord.world.bot.id = '1000000000000000777';
    expect(await stranger.run(['start'], env)).toMatchObject(failure(78, 'another application'));
    expect(await stranger.run(['doctor'], env)).toMatchObject(failure(1, 'another application'));
    expect(await dump(env.DATABASE_URL)).toEqual(before);

    const moved = { DATABASE_URL: await newUrl() };
    await (await host.start(moved)).kill('SIGTERM');
    await stranger.run(['backup', 'all.jsonl'], env);
    await stranger.run(['restore', 'all.jsonl'], moved);
    expect((await stranger.start(moved)).output).toContain('Opened the store');
  });

  test.skipIf(skip)('the backup of an empty store replaces no file', async () => {
    const [host, url] = [await startHost(), await newUrl()];
    await (await connect(url)).close();
    writeFileSync(join(host.folder, 'kept.jsonl'), 'earlier');
    expect(await host.run(['backup', 'kept.jsonl'], { DATABASE_URL: url })).toMatchObject(failure(78, 'is empty'));
    expect(readFileSync(join(host.folder, 'kept.jsonl'), 'utf8')).toBe('earlier');
  });

  test.skipIf(skip)('servers are listed 250 to a call, whatever the lengths of their ids', async () => {
    const backend = await connect(await newUrl());
    const ids = Array.from({ length: 600 }, (_, index) => String(index + 1));
    await backend.write(new Map(ids.flatMap((id) => [1, 2].map((user) => [`${id}:member:${user}`, withFormat({})]))));
    const batches = [];
    for await (const batch of guildIds(backend)) batches.push(batch);
    expect(batches.map(({ length }) => length)).toEqual([250, 250, 100]);
    expect(batches.flat().sort()).toEqual(ids.sort());
  });
});

test.each([
  ['its folder is deleted', (path) => rmSync(dirname(path), { recursive: true })],
  ['its table is cleared', (path) => new SqliteAdapter(path).query('DELETE FROM keyv')],
])('the bot exits 78 once %s', async (_, empty) => {
  const { env, bot } = await playedOn(await newSqliteUrl());
  await empty(pathOf(env.DATABASE_URL));
  expect(await bot.exited).toMatchObject(failure(78, 'emptied'));
});

test.skipIf(!hasRedis)('a flushed Redis stops the bot, and stays empty for a restore', async () => {
  const { host, env, bot } = await playedOn((await startRedis()).url);
  spawnSync('redis-cli', ['-u', env.DATABASE_URL, 'FLUSHALL']);
  const bob = host.player('bob');
  const playing = setInterval(() => bob.member.slash('/guess start easy'), 20);
  const exited = await bot.exited;
  clearInterval(playing);
  expect(exited).toMatchObject(failure(78, 'emptied'));
  expect(await dump(env.DATABASE_URL)).toEqual({});
});

test('a locked file may pass by itself, and a path that is a folder will not', async () => {
  const { host, env, bot } = await playedOn(await newSqliteUrl());
  await bot.kill('SIGTERM');
  const holder = new SqliteAdapter(pathOf(env.DATABASE_URL));
  onTestFinished(() => holder.close());
  await holder.query('BEGIN IMMEDIATE');
  expect(await host.run(['start'], env)).toMatchObject(failure(1, 'locked'));
  mkdirSync(join(host.folder, 'folder'));
  expect(await host.run(['start'], { DATABASE_URL: 'sqlite://folder' })).toMatchObject(failure(78, 'name a file'));
});

test.skipIf(!hasRedis)('a Redis that is away may pass by itself, and a wrong password will not', async () => {
  const [host, redis] = [await startHost(), await startRedis('--requirepass', 'right')];
  const away = await host.run(['start'], { DATABASE_URL: `redis://127.0.0.1:${await freePort()}` });
  expect(away).toMatchObject(failure(1, 'is running'));
  const refused = await host.run(['start'], { DATABASE_URL: redis.url.replace('//', '//:hunter2@') });
  expect(refused).toMatchObject(failure(78, 'password'));
  expect(refused.output).not.toContain('hunter2');
});

test.skipIf(!hasRedis)('one process takes over from two that were killed', async () => {
  const [host, redis] = [await startHost({ shards: 2 }), await startRedis()];
  const env = { DATABASE_URL: redis.url, SHARD_COUNT: '2' };
  const bots = await Promise.all(['0', '1'].map((id) => host.start({ ...env, SHARD_IDS: id })));
  // Redis lists the leases oldest first, and the second must still stand when the first runs out.
  const leases = () => String(spawnSync('redis-cli', ['-u', redis.url, 'HVALS', 'guessbot-leases']).stdout).split('\n');
  const first = JSON.parse(leases()[0]).ids[0];
  await bots[first].kill();
  const endsAt = (index) => JSON.parse(leases()[index]).endsAt;
  await expect.poll(() => endsAt(1) - endsAt(0)).toBeGreaterThan(500);
  await bots[1 - first].kill();
  await host.start(env);
  expect((await host.player('alice').slash('/guess start hard')).text).toContain('5 guesses left');
});

test("rediss:// sends the server's name", async () => {
  const names = [];
  const server = createServer({ SNICallback: (name, done) => done(new Error(String(names.push(name)))) });
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => server.close());
  await expect(connect(`rediss://localhost:${server.address().port}`)).rejects.toThrow('cannot be used');
  expect(names).toEqual(['localhost']);
});
