import { describe, expect, test } from 'vitest';
import { Store } from '../../src/store/store.ts';
import { connect, dump, holdable, STORES } from '../support/stores.ts';

describe.each(STORES)('on $kind, while a write is on its way', ({ newUrl, skip }) => {
  const it = test.skipIf(skip);

  /** Runs `act` while `edit` is being written. If `act` starts a read, the write is held until that read returns. */
  async function whileSaving(edit, act) {
    const url = await newUrl();
    const backend = holdable(await connect(url));
    let saving;
    let isReading = false;
    async function page(...args) {
      isReading = true;
      const entries = await backend.page(...args);
      write?.release();
      await saving;
      return entries;
    }
    let write;
    const store = await Store.open({ ...backend, page });
    await store.transact('1', (tx) => tx.put('offer', 'a', { version: 1 }));
    [write, isReading] = [backend.hold('write'), false];
    saving = store.transact('1', edit);
    await write.reached;
    const acting = act(store);
    await new Promise(setImmediate);
    if (!isReading) write.release();
    await Promise.all([saving, acting]);
    return { store, url };
  }

  it('erasing the server also deletes the record that the write adds', async () => {
    const { url } = await whileSaving(
      (tx) => tx.put('member', 'a', {}),
      (store) => store.transact('1', (tx) => tx.eraseSome()),
    );
    expect(await dump(url)).toEqual({});
  });

  it('a reload does not bring back the record that the write replaces', async () => {
    const { store } = await whileSaving(
      (tx) => tx.put('offer', 'a', { version: 2 }),
      (store) => {
        store.markCacheStale();
        return store.transact('1', () => {});
      },
    );
    expect(store.peek('1', 'offer', 'a')).toEqual({ version: 2 });
  });
});
