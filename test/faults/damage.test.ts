import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createClient } from '@keyv/redis';
import { KeyvSqlite } from '@keyv/sqlite';
import { describe, expect, test, vi } from 'vitest';
import { FORMAT } from '../../src/records/index.ts';
import { WRITES_KEY } from '../../src/store/adapters/redis-lease.ts';
import { withFormat } from '../../src/store/backend.ts';
import { Store } from '../../src/store/store.ts';
import { note, rowsOf } from '../support/discord.ts';
import { SECOND, startGame } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { hasRedis, startRedis } from '../support/redis.ts';
import {
  backUp,
  connect,
  damageSeededPages,
  dump,
  newSqliteUrl,
  STORES,
  seededId,
  seedMembers,
} from '../support/stores.ts';

const STORE_DOWN = 'may not have counted';

async function overwrite(url, key, text) {
  if (url.startsWith('redis')) {
    const client = await createClient({ url }).connect();
    await client.set(`guessbot::${key}`, text);
    return client.destroy();
  }
  const file = new KeyvSqlite(url);
  await file.query('UPDATE keyv SET value = ? WHERE key = ?', text, key);
  await file.close();
}

describe.each(STORES)('on $kind', ({ skip, newUrl }) => {
  /** alice has won a round, and bob plays in another server. */
  async function withDamaged(keyOf) {
    const url = await newUrl();
    const game = await startGame({ env: { DATABASE_URL: url } });
    const alice = game.player('alice');
    const bob = game.player('bob', { channel: game.discord.addChannel(game.discord.addGuild()) });
    await game.win(alice, 'easy');
    await game.restart(() => overwrite(url, `${game.guild.id}:${keyOf(alice)}`, '{"value":{"form'));
    return { game, url, alice, bob };
  }

  test.skipIf(skip).each([
    ['member', ({ user }) => `member:${user.id}`],
    ['guild', () => 'live:guild:'],
  ])('a damaged %s record is named, and stops neither another server nor a backup', async (kind, keyOf) => {
    const { game, url, alice, bob } = await withDamaged(keyOf);
    const words = `Server ${game.guild.id} has a damaged "${kind}" record`;
    expect(await alice.slash('/guess start hard')).toMatchObject(note(STORE_DOWN));
    expect(game.log).toContain(JSON.stringify(words).slice(1, -1));
    await game.win(bob, 'easy');

    const host = await startHost();
    const run = (...args) => host.run(args, { DATABASE_URL: url });
    const [doctor, backup] = [await run('doctor'), await run('backup', 'a.jsonl')];
    expect(doctor).toMatchObject({ code: 1, output: expect.stringContaining(`FAIL ${words}`) });
    expect(backup).toMatchObject({ code: 0, output: expect.stringContaining(words) });
    expect(game.log + doctor.output + backup.output).not.toContain(alice.user.id);
    expect((await host.run(['restore', 'a.jsonl'])).code).toBe(0);
    expect((await host.run(['doctor'])).code).toBe(0);
  });

  test.skipIf(skip)('the scheduler does not read a damaged server again at every tick', async () => {
    const { game } = await withDamaged(() => 'live:guild:');
    const transact = vi.spyOn(game.running.bot.deps.store, 'transact');
    for (let tick = 0; tick < 3; tick++) await game.skip(SECOND);
    expect(transact).not.toHaveBeenCalled();
  });

  test.skipIf(skip)('erase names a damaged server, and still erases the person in the others', async () => {
    const { game, url, bob } = await withDamaged(() => 'live:guild:');
    await game.win(bob, 'easy');
    await game.running.stop();
    const erasure = await (await startHost()).run(['erase', bob.user.id], { DATABASE_URL: url });
    expect(erasure).toMatchObject({
      code: 78,
      output: expect.stringContaining(`Server ${game.guild.id} has a damaged`),
    });
    expect(JSON.stringify(await dump(url))).not.toContain(bob.user.id);
  });
});

test.each([null, '', 'null', '{}', '{"value":null}', '{"value":{"format":1,"data":"x"}}', Buffer.from([255, 0])])(
  'the stored value %j is damaged, and not missing',
  async (text) => {
    const url = await newSqliteUrl();
    const backend = await connect(url);
    await backend.write(new Map([['1:member:2', withFormat({})]]));
    await overwrite(url, '1:member:2', text);
    await expect((await Store.open(backend)).transact('1', (tx) => tx.get('member', '2'))).rejects.toThrow('damaged');
    expect(await backUp(url)).not.toContain('member');
  },
);

test('a record of a newer format is not left out of a backup as damaged', async () => {
  const url = await newSqliteUrl();
  await (await connect(url)).write(new Map([['1:member:2', { format: FORMAT + 1, data: {} }]]));
  await expect(backUp(url)).rejects.toThrow('newer');
});

test('once SQLite has reported damage, the bot stops, saves nothing more, and leaves the file as it is', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start hard');
  await game.restart(() => seedMembers(`sqlite://${game.file}`, 20_000, game.guild.id));
  damageSeededPages(game.file);
  const bytes = readFileSync(game.file);
  for (let index = 0; index < 20_000; index += 1000)
    await game.player('seeded', { id: seededId(index) }).slash('/stats');
  expect(await game.running.failed).toMatchObject({
    exitCode: 78,
    message: expect.stringMatching(/damaged.*restore --replace/),
  });
  await expect(game.running.bot.deps.store.probe()).rejects.toThrow('damaged');
  await game.running.stop();
  expect(readFileSync(game.file).equals(bytes)).toBe(true);
});

describe.skipIf(!hasRedis)('a Redis that restarts from a snapshot', () => {
  async function snapshotAfterAWin() {
    const redis = await startRedis('--appendonly', 'no');
    const game = await startGame({ env: { DATABASE_URL: redis.url } });
    const alice = game.player('alice');
    await game.win(alice, 'oneshot');
    await game.skip(0);
    execFileSync('redis-cli', ['-u', redis.url, 'SAVE']);
    const restart = () => redis.kill().then(redis.start);
    const isWritable = () => expect.poll(() => game.running.bot.deps.store.probe()).toBeUndefined();
    return { game, url: redis.url, alice, restart, isWritable };
  }

  test('is said to have lost writes, and the bot goes on from what Redis holds', async () => {
    const { game, alice, restart, isWritable } = await snapshotAfterAWin();
    await game.win(alice, 'oneshot');
    await restart();
    await isWritable();
    expect(game.log).toContain('has lost writes');
    await game.win(alice, 'oneshot');
    expect(rowsOf(await alice.slash('/highscores'))).toEqual(['alice · 40 · 2 wins']);
  });

  test('raises no warning if the snapshot has everything', async () => {
    const { game, alice, restart, isWritable } = await snapshotAfterAWin();
    await restart();
    await isWritable();
    await game.win(alice, 'oneshot');
    expect(game.log).not.toContain('has lost writes');
  });

  test('refuses a write before the bot has noticed', async () => {
    const { url } = await startRedis();
    const backend = await connect(url);
    await backend.claim({ count: 1, ids: [0] }, { onLost() {}, onRegained: () => new Promise(() => {}) });
    await backend.write(new Map([['1:member:a', withFormat({})]]));
    execFileSync('redis-cli', ['-u', url, 'DEL', WRITES_KEY]);
    await expect(backend.write(new Map([['1:member:a', undefined]]))).rejects.toThrow();
    expect(await dump(url)).toEqual({ '1:member:a': {} });
  });
});

test('edits that were made from a stale cache are not saved', async () => {
  const url = await newSqliteUrl();
  const store = await Store.open(await connect(url));
  const saved = store.transact('1', (tx) => {
    setImmediate(() => store.markCacheStale());
    tx.put('block', '2', {});
  });
  await expect(saved).rejects.toThrow('changed');
  await store.transact('1', (tx) => tx.put('block', '3', {}));
  expect(Object.keys(await dump(url))).toEqual(['1:live:block:3']);
});
