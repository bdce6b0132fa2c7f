import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeyvSqlite } from '@keyv/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { SqliteAdapter } from '../../src/store/adapters/sqlite-adapter.ts';
import { withFormat } from '../../src/store/backend.ts';
import { ALL_GUILDS } from '../../src/store/keys.ts';
import { tempFolder } from '../support/folder.ts';
import { connect, newSqliteUrl } from '../support/stores.ts';

const KEY = '1:member:a';
const save = (backend, version) => backend.write(new Map([[KEY, withFormat({ version })]]));

test('a read does not wait behind a write, and sees it once it is saved', async () => {
  const url = await newSqliteUrl();
  const backend = await connect(url);
  await save(backend, 1);
  const other = new KeyvSqlite(url);
  onTestFinished(() => other.close());

  // The lock is freed only after the reads, so a write that they waited for would have given up.
  await other.query('BEGIN EXCLUSIVE');
  const writing = save(backend, 2).catch((error) => error);
  await new Promise(setImmediate);
  expect(await backend.get(KEY)).toEqual(withFormat({ version: 1 }));
  expect(await backend.page(ALL_GUILDS, 9)).toHaveLength(1);
  await other.query('ROLLBACK');
  expect(await writing).toBeUndefined();
  expect(await backend.get(KEY)).toEqual(withFormat({ version: 2 }));
});

test('a snapshot in progress neither holds back a write nor hides it from a read', async () => {
  const url = await newSqliteUrl();
  const [backend, other] = [await connect(url), await connect(url)];
  await save(backend, 1);
  expect.assertions(3);
  for await (const page of backend.snapshot()) {
    await save(backend, 2);
    expect(page).toEqual([[KEY, withFormat({ version: 1 })]]);
    for (const reader of [backend, other]) expect(await reader.get(KEY)).toEqual(withFormat({ version: 2 }));
  }
});

// Only a power cut would show the difference, so this asks the connection itself.
test('a connection that can write syncs every commit to disk', async () => {
  const FULL = 2;
  const adapter = new SqliteAdapter(join(tempFolder(), 'store.sqlite'));
  onTestFinished(() => adapter.close());
  await adapter.prepareToWrite();
  expect(await adapter.query('PRAGMA synchronous')).toEqual([{ synchronous: FULL }]);
});

test('the file alone soon holds a write, although others keep coming', async () => {
  const url = await newSqliteUrl();
  const backend = await connect(url);
  await backend.write(new Map([['1:member:first', withFormat({ name: 'first-to-be-written' })]]));
  const fileAfterAnotherWrite = () =>
    save(backend, 1).then(() => readFileSync(url.slice('sqlite://'.length), 'latin1'));
  await expect.poll(fileAfterAnotherWrite, { interval: 500 }).toContain('first-to-be-written');
});
