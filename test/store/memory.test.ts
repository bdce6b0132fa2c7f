import { expect, test } from 'vitest';
import { SOLE_ID } from '../../src/records/index.ts';
import { withFormat } from '../../src/store/backend.ts';
import { DeadlineIndex } from '../../src/store/deadlines.ts';
import { CACHED_RECORDS } from '../../src/store/memory.ts';
import { Store } from '../../src/store/store.ts';
import { connect, dump, holdable, newSqliteUrl } from '../support/stores.ts';

async function open() {
  const url = await newSqliteUrl();
  const backend = holdable(await connect(url));
  return { url, backend, store: await Store.open(backend) };
}

const put = (store, guildId, kind, id, record) => store.transact(guildId, (tx) => tx.put(kind, id, record));
const times = (deadlines) => deadlines.map(({ dueAt }) => dueAt);

test('deadlines follow their records as they are saved, moved, cleared and deleted', async () => {
  const { store } = await open();
  await put(store, '1', 'round', 'a', { dueAt: 30 });
  await put(store, '2', 'offer', 'b', { dueAt: 20 });
  await put(store, '2', 'member', 'b', { dueAt: 1 });
  await put(store, '2', 'match', 'c', { dueAt: Number.NaN });
  expect(store.deadlines(19)).toEqual([]);
  expect(store.deadlines(20)).toEqual([{ guildId: '2', kind: 'offer', id: 'b', dueAt: 20 }]);
  expect(times(store.deadlines())).toEqual([20, 30]);

  await put(store, '1', 'round', 'a', { dueAt: 10 });
  expect(times(store.deadlines(10))).toEqual([10]);
  await put(store, '1', 'round', 'a', { dueAt: undefined });
  expect([times(store.deadlines(10)), times(store.deadlines(20))]).toEqual([[], [20]]);
  await store.transact('2', (tx) => tx.delete('offer', 'b'));
  expect(store.deadlines()).toEqual([]);
});

test('asking before the earliest deadline looks at none of them', () => {
  const index = new DeadlineIndex();
  let looks = 0;
  index.set('early', { dueAt: 1 });
  index.set('late', Object.defineProperty({}, 'dueAt', { get: () => ++looks && 9 }));
  index.delete('early');
  index.dueBy(1);
  looks = 0;
  expect([index.dueBy(8), looks]).toEqual([[], 0]);
});

test('a transaction lists unsaved edits over saved records, and a peek sees only what is saved', async () => {
  const { store, backend } = await open();
  for (const id of ['a', 'b', 'c']) await put(store, '1', 'round', id, { dueAt: 1 });
  await put(store, '1', 'offer', 'x', {});
  const write = backend.hold('write');
  const saving = store.transact('1', (tx) => {
    tx.delete('round', 'a');
    for (const id of ['b', 'c']) tx.put('round', id, { dueAt: 2 });
  });
  await write.reached;
  const listing = store.transact('1', (tx) => {
    tx.put('round', 'c', { dueAt: 3 });
    return tx.list('round');
  });
  await new Promise(setImmediate);
  expect(store.peekAll('1', 'round')).toEqual(['a', 'b', 'c'].map((id) => [id, { dueAt: 1 }]));
  expect(times(store.deadlines())).toEqual([1, 1, 1]);
  write.release();
  await saving;
  expect(Object.fromEntries(await listing)).toEqual({ b: { dueAt: 2 }, c: { dueAt: 3 } });
  expect(store.peekAll('1', 'round')).toEqual(await listing);
});

test('an id may hold colons, and even look like a key', async () => {
  const { store, backend, url } = await open();
  const id = 'a:live:guild:';
  await put(store, '1', 'round', id, { dueAt: 1 });
  await put(store, '1', 'member', id, { name: 'x' });
  expect(Object.keys(await dump(url))).toEqual([`1:live:round:${id}`, `1:member:${id}`]);
  const reopened = await Store.open(backend);
  expect(reopened.deadlines()).toEqual([{ guildId: '1', kind: 'round', id, dueAt: 1 }]);
  expect(await reopened.transact('1', (tx) => tx.get('member', id))).toEqual({ name: 'x' });
});

test('a reload replaces a stale server’s records and deadlines', async () => {
  const { store, backend } = await open();
  await put(store, '1', 'round', 'a', { dueAt: 1 });
  await backend.write(new Map([['1:live:round:a', undefined]]).set('1:live:round:b', withFormat({ dueAt: 2 })));
  store.markCacheStale();
  expect(store.staleGuildIds()).toEqual(['1']);
  await store.transact('1', () => {});
  expect([store.staleGuildIds(), times(store.deadlines())]).toEqual([[], [2]]);
  expect(store.peekAll('1', 'round')).toEqual([['b', { dueAt: 2 }]]);
});

test('an erased server leaves nothing in memory', async () => {
  const { store } = await open();
  await put(store, '1', 'guild', SOLE_ID, { dueAt: 1 });
  await put(store, '1', 'round', 'a', { dueAt: 2 });
  await store.transact('1', (tx) => tx.eraseSome());
  expect([store.guildIds(), store.deadlines()]).toEqual([[], []]);
});

test('the cache keeps the records used last, and no more than its bound', async () => {
  const { backend } = await open();
  const reads = [];
  const store = await Store.open({ ...backend, get: (key) => reads.push(key) && backend.get(key) });
  await store.transact('1', (tx) => {
    for (let id = 0; id <= CACHED_RECORDS; id++) tx.put('member', String(id), {});
  });
  reads.length = 0;
  for (const id of ['1', '0', '1', 'absent', 'absent']) await store.transact('1', (tx) => tx.get('member', id));
  expect(reads).toEqual(['1:member:0', '1:member:absent']);
});

test('a read that comes back after a later write does not replace it in the cache', async () => {
  const { backend } = await open();
  let answer;
  let reading;
  const answered = new Promise((resolve) => (answer = resolve));
  async function get(key) {
    const stored = await backend.get(key);
    if (key !== 'meta') await answered;
    return stored;
  }
  const store = await Store.open({ ...backend, get });
  await store.transact('1', async (tx) => {
    reading = tx.get('member', 'a');
    // Reads are answered in order, so by now the one above has found nothing.
    await backend.get('meta');
  });
  await put(store, '1', 'member', 'a', { name: 'new' });
  answer();
  await reading;
  expect(await store.transact('1', (tx) => tx.get('member', 'a'))).toEqual({ name: 'new' });
});
