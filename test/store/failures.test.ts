import { createClient } from '@keyv/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LEASES_KEY } from '../../src/store/adapters/redis-lease.ts';
import { StoreError, withFormat } from '../../src/store/backend.ts';
import { MOST_WAITING, Store } from '../../src/store/store.ts';
import { withTimeLimits } from '../../src/store/time-limits.ts';
import { hasRedis, startRedis } from '../support/redis.ts';
import { connect, dump, holdable, STORES } from '../support/stores.ts';

const put = (store, id, record = {}) => store.transact('1', (tx) => tx.put('member', id, record));

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  const it = test.skipIf(skip);

  async function open() {
    const url = await newUrl();
    const backend = holdable(await connect(url));
    return { url, backend, store: await Store.open(backend) };
  }

  it('a transaction that has timed out saves nothing when it finishes', async () => {
    const { url, store } = await open();
    const work = gate();
    const late = store.transact('1', async (tx) => {
      await work.opened;
      tx.put('member', 'late', {});
    });
    await expect(late).rejects.toThrow(StoreError);
    work.open();
    await put(store, 'next');
    expect(await dump(url)).toEqual({ '1:member:next': {} });
  });

  it('a transaction that read an edit whose write then failed saves nothing', async () => {
    const { url, backend, store } = await open();
    const [write, work] = [backend.hold('write'), gate()];
    const first = put(store, 'a', { name: 'never saved' });
    const copying = store.transact('1', async (tx) => {
      tx.put('member', 'copy', await tx.get('member', 'a'));
      await work.opened;
    });
    await write.reached;
    write.fail(new Error('disk full'));
    await expect(first).rejects.toThrow('disk full');
    work.open();
    await expect(copying).rejects.toThrow('an earlier write failed');
    expect(await dump(url)).toEqual({});
  });

  it('a stall soon fails a command and the health check, but work that can wait succeeds afterwards', async () => {
    const { url, backend, store } = await open();
    const write = backend.hold('write');
    const patient = store.transact('1', (tx) => tx.put('member', 'a', { name: 'slow' }), { canWait: true });
    await write.reached;
    const probe = backend.hold('write');
    await Promise.all([put(store, 'b'), store.probe()].map((hasty) => expect(hasty).rejects.toThrow('no answer')));
    for (const held of [write, probe]) held.release();
    await patient;
    expect((await dump(url))['1:member:a']).toEqual({ name: 'slow' });
  });

  it('past the limit, work that would wait fails at once, and there is room again after the stall', async () => {
    const { backend, store } = await open();
    const write = backend.hold('write');
    const wait = (id) => store.transact('1', (tx) => tx.put('member', String(id), {}), { canWait: true });
    const waiting = Array.from({ length: MOST_WAITING }, (_, id) => wait(id));
    await expect(wait('extra')).rejects.toThrow('too many');
    write.release();
    await Promise.all(waiting);
    await wait('later');
  });

  it('no call is made while one is overdue, and calls resume once it lands', async () => {
    const { backend } = await open();
    const timed = withTimeLimits(backend, 50);
    const write = backend.hold('write');
    await expect(timed.write(new Map([['1:member:a', withFormat({})]]))).rejects.toThrow('no answer');
    await expect(timed.get('1:member:a')).rejects.toThrow('stopped answering');
    write.release();
    await expect.poll(() => timed.get('1:member:a')).toEqual(withFormat({}));
  });

  it('a record that a waiting transaction needs is read again after a write that failed, yet landed', async () => {
    const { backend } = await open();
    let isAnswerLost = false;
    async function write(changes) {
      await backend.write(changes);
      if (isAnswerLost) throw new Error('connection reset');
    }
    const store = await Store.open({ ...backend, write });
    await put(store, 'a', { version: 1 });
    isAnswerLost = true;
    const failed = put(store, 'a', { version: 2 }).catch(() => {});
    const between = store.transact('1', () => failed).catch(() => {});
    const read = store.transact('1', (tx) => tx.get('member', 'a'), { reads: [['member', 'a']] });
    await between;
    expect(await read).toEqual({ version: 2 });
  });

  it.each(['member', 'round'])('a %s is read again after a write that failed, yet landed', async (kind) => {
    const { backend } = await open();
    let isAnswerLost = false;
    async function write(changes) {
      await backend.write(changes);
      if (isAnswerLost) throw new Error('connection reset');
    }
    const store = await Store.open({ ...backend, write });
    const save = (version) => store.transact('1', (tx) => tx.put(kind, 'a', { version }));
    await save(1);
    isAnswerLost = true;
    await expect(save(2)).rejects.toThrow('connection reset');
    expect(await store.transact('1', (tx) => tx.get(kind, 'a'))).toEqual({ version: 2 });
  });
});

test.skipIf(!hasRedis)('Redis refuses the writes of a process whose lease has gone to another', async () => {
  const { url } = await startRedis();
  const backend = await connect(url);
  const claim = { count: 1, ids: [0] };
  await backend.claim(claim, { onLost() {}, onRegained() {} });
  await backend.write(new Map([['1:member:a', withFormat({})]]));

  const client = await createClient({ url }).connect();
  onTestFinished(() => client.destroy());
  const rival = JSON.stringify({ ...claim, endsAt: Date.now() + 3_600_000 });
  await client.multi().del(LEASES_KEY).hSet(LEASES_KEY, 'rival', rival).exec();
  await expect(backend.write(new Map([['1:member:a', undefined]]))).rejects.toThrow('no longer holds the lock');
  expect(await dump(url)).toEqual({ '1:member:a': {} });
});
