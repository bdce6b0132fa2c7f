import { describe, expect, test } from 'vitest';
import { FORMAT } from '../../src/records/index.ts';
import { guildIds, ShardLockedError, StoreError, withFormat } from '../../src/store/backend.ts';
import { Store } from '../../src/store/store.ts';
import { connect, dump, STORES } from '../support/stores.ts';

const member = (name) => ({ name, tallies: {} });
const nameOf = (store, guildId = '1') => store.transact(guildId, async (tx) => (await tx.get('member', 'a'))?.name);
const append = (store, letter, guildId = '1') =>
  store.transact(guildId, async (tx) => {
    tx.put('member', 'a', member(((await tx.get('member', 'a'))?.name ?? '') + letter));
  });
const watcher = { onLost() {}, onRegained() {} };

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  const it = test.skipIf(skip);

  it('records round-trip, whatever their text', async () => {
    const url = await newUrl();
    const name = ':base64:"\\\'\u0000名前🎉\ud800';
    await append(await Store.open(await connect(url)), name);
    expect(await nameOf(await Store.open(await connect(url)))).toBe(name);
  });

  it('one transaction saves and deletes together, and one that throws saves nothing', async () => {
    const url = await newUrl();
    const store = await Store.open(await connect(url));
    await append(store, 'x');
    await store.transact('1', (tx) => {
      tx.delete('member', 'a');
      tx.put('member', 'b', member('b'));
    });
    const broken = store.transact('1', (tx) => {
      tx.delete('member', 'b');
      throw new Error('a bug');
    });
    await expect(broken).rejects.toThrow('a bug');
    expect(await dump(url)).toEqual({ '1:member:b': member('b') });
  });

  it('a server’s transactions run in order, and many share a write', async () => {
    const url = await newUrl();
    const backend = await connect(url);
    let writes = 0;
    const store = await Store.open({ ...backend, write: (changes) => ++writes && backend.write(changes) });
    const letters = [...'abcdefghij'.repeat(10)];
    await Promise.all(letters.flatMap((letter) => [append(store, letter, '1'), append(store, letter, '2')]));
    const saved = member(letters.join(''));
    expect(await dump(url)).toEqual({ '1:member:a': saved, '2:member:a': saved });
    expect(writes).toBeLessThan(10);
  });

  it('nobody learns of an edit before it is saved, and all that is built on a failed write fails', async () => {
    const url = await newUrl();
    const backend = await connect(url);
    let failWrite;
    let isHolding = false;
    const write = (changes) => (isHolding ? new Promise((_, reject) => (failWrite = reject)) : backend.write(changes));
    const store = await Store.open({ ...backend, write });
    await append(store, 'a');
    isHolding = true;
    const first = append(store, 'b');
    await expect.poll(() => failWrite).toBeDefined();
    const results = Promise.allSettled([first, nameOf(store), append(store, 'c')]);
    await new Promise(setImmediate);
    isHolding = false;
    failWrite(new Error('disk full'));
    expect((await results).map(({ reason }) => reason instanceof StoreError)).toEqual([true, true, true]);
    await append(store, 'd');
    expect(await dump(url)).toEqual({ '1:member:a': member('ad') });
  });

  it('erasing a server reads none of the others’ records', async () => {
    const url = await newUrl();
    const backend = await connect(url);
    const pagesRead = [];
    const page = async (...args) => {
      pagesRead.push(await backend.page(...args));
      return pagesRead.at(-1);
    };
    const store = await Store.open({ ...backend, page });
    for (const guildId of ['1', '12', '120', '13']) await append(store, 'x', guildId);
    await store.transact('12', (tx) => tx.eraseSome());
    expect(pagesRead.flat().map(([key]) => key)).toEqual(['12:member:a']);
    expect(Object.keys(await dump(url)).sort()).toEqual(['120:member:a', '13:member:a', '1:member:a']);
  });

  it('live records load at the start, for this process’s servers only', async () => {
    const url = await newUrl();
    const first = await Store.open(await connect(url));
    for (const guildId of ['1', '12', '2']) await first.transact(guildId, (tx) => tx.put('offer', 'a', { dueAt: 5 }));
    const store = await Store.open(await connect(url), (guildId) => guildId !== '2');
    expect(store.guildIds().sort()).toEqual(['1', '12']);
    expect(
      store
        .deadlines()
        .map(({ guildId }) => guildId)
        .sort(),
    ).toEqual(['1', '12']);
    expect(store.peek('12', 'offer', 'a')).toEqual({ dueAt: 5 });
  });

  it('a snapshot holds every record once, and each server as of one moment', async () => {
    const url = await newUrl();
    const [writer, reader] = [await connect(url), await connect(url)];
    const keys = Array.from({ length: 2500 }, (_, index) => `${index % 2 ? 7 : 77}:member:${index}`);
    const writeAll = (version) => writer.write(new Map(keys.map((key) => [key, withFormat({ version })])));
    await writeAll(0);
    const entries = [];
    for await (const page of reader.snapshot()) await writeAll(entries.push(...page));
    expect(entries.map(([key]) => key).sort()).toEqual(keys.toSorted());
    expect(new Set(entries.map(([key, { data }]) => `${key.split(':')[0]} ${data.version}`)).size).toBe(2);
    const servers = [];
    for await (const batch of guildIds(reader)) servers.push(...batch);
    expect(servers.sort()).toEqual(['7', '77']);
  });

  it('a shard has one holder at a time, and shards of another count overlap it', async () => {
    const url = await newUrl();
    const claim = async (count, ...ids) => {
      const backend = await connect(url);
      await backend.claim({ count, ids }, watcher);
      return backend;
    };
    const first = await claim(3, 0, 1);
    await expect(claim(3, 1, 2)).rejects.toThrow(ShardLockedError);
    await expect(claim(4, 3)).rejects.toThrow(ShardLockedError);
    await claim(3, 2);
    await first.close();
    await claim(3, 0);
  });

  it('data from a newer version is refused', async () => {
    const url = await newUrl();
    const backend = await connect(url);
    const store = await Store.open(backend);
    const newer = { format: FORMAT + 1, data: {} };
    await backend.write(new Map([['1:member:a', newer]]).set('meta', newer));
    await expect(append(store, 'x')).rejects.toThrow('newer');
    await expect(connect(url)).rejects.toThrow('newer');
    expect(await backend.get('1:member:a')).toEqual(newer);
  });
});
