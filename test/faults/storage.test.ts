import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@keyv/redis';
import { KeyvSqlite } from '@keyv/sqlite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FORMAT } from '../../src/records/index.ts';
import { withFormat } from '../../src/store/backend.ts';
import { note, rowsOf } from '../support/discord.ts';
import { startGame } from '../support/game.ts';
import { startHost, winByHalving } from '../support/process.ts';
import { freePort, hasRedis, startRedis } from '../support/redis.ts';
import { connect } from '../support/stores.ts';

const STORE_DOWN = 'could not reach my storage';

function openAlongside(file) {
  const other = new KeyvSqlite(`sqlite://${file}`);
  onTestFinished(() => other.close());
  return other;
}

/** The fake Discord refuses an answer after three seconds, and that would fail the test. */
async function playThrough(env, outageOf, { isStall } = {}) {
  const port = await freePort();
  const game = await startGame({ env: { ...env, HTTP_PORT: String(port) } });
  const health = async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).status;
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await game.win(alice, 'easy');
  await bob.slash('/guess start easy');
  await game.restart();

  const [begin, end] = outageOf(game);
  await begin();
  expect(await bob.slash('/guess number 1')).toMatchObject(note(STORE_DOWN));
  if (isStall) bob.member.type('1');
  else {
    expect((await bob.say(1)).text).toContain(STORE_DOWN);
    expect([await bob.say('is it down?'), await game.player('carol').say(5)]).toEqual([undefined, undefined]);
  }
  expect(await health()).toBe(503);

  const waited = await game.during(end);
  expect(waited).toMatchObject(isStall ? [{ text: expect.stringMatching(/^@bob .*2–100/) }] : []);
  await expect.poll(health).toBe(200);
  await bob.say(1);
  expect((await bob.say(100)).text).toContain('Found in 2 guesses');
  expect(rowsOf(await bob.slash('/highscores'))).toEqual(['alice · 100 · 1 guess', 'bob · 50 · 2 guesses']);
}

describe('members are told, no board is lost, and play resumes by itself', () => {
  test('when the file is locked', () =>
    playThrough(
      {},
      ({ file }) => {
        const other = openAlongside(file);
        return [() => other.query('BEGIN EXCLUSIVE'), () => other.query('ROLLBACK')];
      },
      { isStall: true },
    ));

  test('when SQLite refuses every write, as on a full disk', () =>
    playThrough({}, ({ file }) => {
      const other = openAlongside(file);
      const refuse = `CREATE TRIGGER refuse BEFORE INSERT ON keyv BEGIN SELECT RAISE(ABORT, 'disk is full'); END`;
      return [() => other.query(refuse), () => other.query('DROP TRIGGER refuse')];
    }));

  test.skipIf(!hasRedis)('when Redis is down', async () => {
    const redis = await startRedis();
    await playThrough({ DATABASE_URL: redis.url }, () => [redis.kill, redis.start]);
  });

  test.skipIf(!hasRedis)('when Redis is frozen', async () => {
    const redis = await startRedis();
    await playThrough(
      { DATABASE_URL: redis.url },
      () => [() => redis.signal('SIGSTOP'), () => redis.signal('SIGCONT')],
      { isStall: true },
    );
  });
});

test.skipIf(!hasRedis)('a Redis that comes back empty stops the bot, as the log had warned', async () => {
  const redis = await startRedis('--appendonly', 'no');
  const game = await startGame({ env: { DATABASE_URL: redis.url } });
  const alice = game.player('alice');
  expect(game.log).toContain('appendonly yes');
  await alice.slash('/guess start easy');
  await redis.kill();
  await redis.start();
  expect(await game.running.failed).toMatchObject({ exitCode: 78, message: expect.stringContaining('emptied') });
});

describe('a file that cannot be trusted is refused and left untouched', () => {
  const rows = Array.from({ length: 500 }, (_, index) => [`1:member:${index}`, withFormat({ name: 'x'.repeat(100) })]);

  test.each([
    ['not a database', rows, () => Buffer.from('some notes '.repeat(500)), 'damaged'],
    ['damaged inside', rows, (bytes) => bytes.fill(7, 20_480, 28_672), 'damaged'],
    ['cut short', rows, (bytes) => bytes.subarray(0, 16_384), 'damaged'],
    ['from a newer version', [['meta', { format: FORMAT + 1, data: {} }]], (bytes) => bytes, 'newer'],
  ])('%s', async (_, entries, spoil, word) => {
    const host = await startHost();
    const file = join(host.folder, 'bad.sqlite');
    const backend = await connect(`sqlite://${file}`);
    await backend.write(new Map(entries));
    await backend.close();
    const bytes = spoil(readFileSync(file));
    writeFileSync(file, bytes);
    const { code, output } = await host.run(['start'], { DATABASE_URL: 'sqlite://bad.sqlite' });
    expect([code, output]).toEqual([
      78,
      expect.stringMatching(new RegExp(`^.*Starting.*\nDATABASE_URL.*${word}.*\n$`)),
    ]);
    expect(readFileSync(file).equals(bytes)).toBe(true);
  });
});

test.skipIf(!hasRedis)('two processes on two shards play on through a Redis restart in mid-round', async () => {
  const [redis, host] = [await startRedis(), await startHost()];
  const players = [host.player('alice'), host.player('bob', host.discord.addChannel(host.discord.addGuild()))];
  const onShard = (id) => ({ DATABASE_URL: redis.url, SHARD_COUNT: '2', SHARD_IDS: id });
  const bots = await Promise.all([host.start(onShard('0')), host.start(onShard('1'))]);
  for (const bot of bots) expect(bot.output).toContain('"servers":1');
  expect((await host.run(['start'], onShard('1'))).output).toContain('another');
  for (const player of players) {
    await winByHalving(player, 100);
    await player.slash('/guess start custom max:1000000000');
    await player.say(1);
  }

  await redis.kill();
  for (const player of players) expect((await player.say(2)).text).toContain(STORE_DOWN);
  await redis.start();
  for (const player of players) {
    await expect.poll(async () => (await player.say(2)).text).toContain('499,999,998 guesses left');
    expect(rowsOf(await player.slash('/highscores'))).toEqual([expect.stringContaining(player.user.username)]);
  }
});

test.skipIf(!hasRedis)('on Redis a stalled process is replaced, and stops when it wakes', async () => {
  const [redis, host] = [await startRedis(), await startHost()];
  const env = { DATABASE_URL: redis.url };
  const stalled = await host.start(env);
  process.kill(stalled.pid, 'SIGSTOP');
  await host.start(env);
  process.kill(stalled.pid, 'SIGCONT');
  expect(await stalled.exited).toMatchObject({ code: 78, output: expect.stringContaining('another') });
  expect(await winByHalving(host.player('alice'), 100)).toBeGreaterThan(0);
});

test.skipIf(!hasRedis)('a Redis that is demoted stops the bot with an exit code that invites a restart', async () => {
  const [redis, primary] = [await startRedis(), await startRedis('--repl-diskless-sync-delay', '60')];
  const game = await startGame({ env: { DATABASE_URL: redis.url } });
  const client = await createClient({ url: redis.url }).connect();
  onTestFinished(() => client.destroy());
  await client.replicaOf('127.0.0.1', Number(new URL(primary.url).port));
  expect(await game.running.failed).toMatchObject({ exitCode: 1, message: expect.stringMatching(/failover.*primary/) });
});

test.skipIf(!hasRedis)('a Redis cluster is refused at the start', async () => {
  const { url } = await startRedis('--cluster-enabled', 'yes', '--cluster-port', await freePort());
  const client = await createClient({ url }).connect();
  onTestFinished(() => client.destroy());
  await client.clusterAddSlotsRange({ start: 0, end: 16_383 });
  await expect.poll(() => client.clusterInfo()).toContain('cluster_state:ok');
  const host = await startHost();
  expect(await host.run(['start'], { DATABASE_URL: url })).toMatchObject({
    code: 78,
    output: expect.stringContaining('single Redis server'),
  });
});
