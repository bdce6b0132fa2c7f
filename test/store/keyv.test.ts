import KeyvRedis from '@keyv/redis';
import { KeyvSqlite } from '@keyv/sqlite';
import { Keyv } from 'keyv';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FORMAT } from '../../src/records/index.ts';
import { withFormat } from '../../src/store/backend.ts';
import { Store } from '../../src/store/store.ts';
import { connect, newSqliteUrl, STORES } from '../support/stores.ts';

function stockKeyv(url) {
  const adapter = url.startsWith('sqlite') ? new KeyvSqlite(url) : new KeyvRedis(url);
  const keyv = new Keyv(adapter, { namespace: 'guessbot', useKeyPrefix: false });
  onTestFinished(() => keyv.disconnect());
  return keyv;
}

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  const it = test.skipIf(skip);

  it('a stock Keyv reads a stored board, and finds nothing where one was deleted', async () => {
    const url = await newUrl();
    const store = await Store.open(await connect(url));
    const board = { rows: [{ userId: '9', name: '名前 "🎉"', score: 50 }] };
    await store.transact('1', (tx) => tx.put('board', 'easy', board));
    const keyv = stockKeyv(url);
    expect(await keyv.get('1:board:easy')).toEqual({ format: FORMAT, data: board });
    expect(await keyv.store.get('1:board:easy')).toBe(`{"value":{"format":${FORMAT},"data":${JSON.stringify(board)}}}`);

    await store.transact('1', (tx) => tx.delete('board', 'easy'));
    expect(await keyv.has('1:board:easy')).toBe(false);
  });
});

test('a write that fails on its last key rejects, and changes none', async () => {
  const url = await newSqliteUrl();
  const backend = await connect(url);
  await backend.write(new Map([['1:member:a', withFormat({})]]));
  await stockKeyv(url).store.query(
    `CREATE TRIGGER refuse BEFORE INSERT ON keyv WHEN new.key = '1:member:c' BEGIN SELECT RAISE(ABORT, 'full'); END`,
  );
  const changes = new Map([['1:member:a', undefined]])
    .set('1:member:b', withFormat({}))
    .set('1:member:c', withFormat({}));
  await expect(backend.write(changes)).rejects.toThrow('full');
  expect([await backend.get('1:member:a'), await backend.get('1:member:b')]).toEqual([withFormat({}), undefined]);
});

test('a read that fails rejects, and does not pass for a missing key', async () => {
  const url = await newSqliteUrl();
  const backend = await connect(url);
  await stockKeyv(url).store.query('DROP TABLE keyv');
  await expect(backend.get('1:board:easy')).rejects.toThrow('no such table');
});
