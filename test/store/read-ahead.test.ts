import { describe, expect, test } from 'vitest';
import { withFormat } from '../../src/store/backend.ts';
import { Store } from '../../src/store/store.ts';
import { connect, STORES } from '../support/stores.ts';

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  const it = test.skipIf(skip);

  async function open(records) {
    const backend = await connect(await newUrl());
    await backend.write(new Map(Object.entries(records).map(([id, stored]) => [`1:member:${id}`, stored])));
    const reads = [];
    const counted = (method) => (keys) => {
      reads.push([keys].flat().length);
      return backend[method](keys);
    };
    const store = await Store.open({ ...backend, get: counted('get'), getMany: counted('getMany') });
    reads.length = 0;
    const read = (id, guildId = '1') =>
      store.transact(guildId, (tx) => tx.get('member', id), { canWait: true, reads: [['member', id]] });
    return { store, reads, read };
  }

  it('a crowd is read 2,000 at a time, and each gets their own record', async () => {
    const ids = Array.from({ length: 4200 }, (_, index) => String(index));
    const { reads, read } = await open(
      Object.fromEntries(ids.filter((id) => id % 2).map((id) => [id, withFormat({ id })])),
    );
    expect(await Promise.all(ids.map((id) => read(id)))).toEqual(ids.map((id) => (id % 2 ? { id } : undefined)));
    expect(reads).toEqual([1, 2001, 2001, 197]);
  });

  it('crowds in several servers are read once each, although together they overflow the cache', async () => {
    const { reads, read } = await open({});
    const ids = Array.from({ length: 1200 }, (_, index) => String(index));
    await Promise.all([...'12345678'].flatMap((guildId) => ids.map((id) => read(id, guildId))));
    expect(reads).toEqual([...Array(8).fill(1), ...Array(8).fill(1199)]);
  });

  it("one transaction's many records are read together", async () => {
    const { store, reads } = await open({ 2: withFormat({ name: 'bob' }) });
    const members = await store.transact('1', (tx) => {
      tx.put('member', '3', { name: 'carol' });
      return tx.getMany('member', ['1', '2', '3', '4', '2']);
    });
    expect(members.map((member) => member?.name)).toEqual([undefined, 'bob', 'carol', undefined, 'bob']);
    expect(reads).toEqual([3]);
  });

  it('a damaged record fails its own reader alone', async () => {
    const { read } = await open({ c: { format: -1, data: {} } });
    const results = await Promise.allSettled([...'abcd'].map((id) => read(id)));
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
  });

  it('what is read ahead does not hide an edit that is made before its turn', async () => {
    const { store, read } = await open({ c: withFormat({ version: 1 }) });
    const edit = () => store.transact('1', (tx) => tx.put('member', 'c', { version: 2 }));
    expect((await Promise.all([read('a'), read('b'), edit(), read('c')]))[3]).toEqual({ version: 2 });
    expect(await read('c')).toEqual({ version: 2 });
  });
});
