import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { KeyvSqlite } from '@keyv/sqlite';
import { Keyv } from 'keyv';
import { type Backend, KEYV_OPTIONS, pages, readMeta, type Stored, StoreError, unwrap } from '../backend.ts';
import { ALL_GUILDS } from '../keys.ts';
import { KeyedQueue } from '../queue.ts';
import { lockShards } from './sqlite-locks.ts';

const BUSY_TIMEOUT_MS = 1000;
const DAMAGED = 'the file is damaged or is not a database, and was left untouched. Move it aside and restore a backup';

const SET_UP = [
  'PRAGMA journal_mode = WAL',
  // An announced result must survive a power cut.
  'PRAGMA synchronous = FULL',
  // What is erased must not linger in the file's free pages.
  'PRAGMA secure_delete = ON',
  // The view turns any mix of saves and deletions into one statement, which SQLite makes atomic.
  'CREATE TEMP VIEW changes (key, value) AS SELECT NULL, NULL',
  `CREATE TEMP TRIGGER apply INSTEAD OF INSERT ON changes BEGIN
     DELETE FROM keyv WHERE new.value IS NULL AND key = new.key;
     INSERT INTO keyv (key, value) SELECT new.key, new.value WHERE new.value IS NOT NULL
       ON CONFLICT (key) DO UPDATE SET value = excluded.value;
   END`,
];

export async function openSqlite(path: string): Promise<Backend> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const adapter = new KeyvSqlite({ uri: `sqlite://${path}`, busyTimeout: BUSY_TIMEOUT_MS });
  const keyv = new Keyv<Stored>(adapter, KEYV_OPTIONS);
  // Calls that wait on a lock side by side use up Node's threads and freeze the event loop.
  const queue = new KeyedQueue();
  const query = <Row>(sql: string, ...values: unknown[]): Promise<Row[]> =>
    queue.run(path, () => adapter.query(sql, ...values));

  let unlock: (() => Promise<void>) | undefined;

  const backend: Backend = {
    get: (key) => queue.run(path, () => keyv.get(key)),

    async write(changes) {
      const values = Object.fromEntries([...changes].map(([key, value]) => [key, value ? { value } : null]));
      await query('INSERT INTO changes SELECT key, value FROM json_each(?)', JSON.stringify(values));
    },

    async page({ after, before }, limit) {
      const sql = 'SELECT key, value FROM keyv WHERE key > ? AND key < ? ORDER BY key LIMIT ?';
      const rows = await query<{ key: string; value: string }>(sql, after, before, limit);
      return rows.map(({ key, value }) => [key, unwrap(value)]);
    },

    async *snapshot() {
      // Under WAL a transaction that only reads sees one moment, and holds up no writer.
      await query('BEGIN');
      try {
        yield* pages(backend, ALL_GUILDS);
      } finally {
        await query('COMMIT');
      }
    },

    async claim(shards) {
      unlock = await lockShards(path, shards);
    },

    risks: async () => [],

    async close() {
      await queue.run(path, () => keyv.disconnect());
      await unlock?.();
    },
  };

  try {
    // Both checks come before the first write, so that a file which fails them is left as it was.
    const [check] = await query<{ quick_check: string }>('PRAGMA quick_check(1)');
    if (check?.quick_check !== 'ok') throw new StoreError(DAMAGED);
    await readMeta(backend);
    for (const statement of SET_UP) await query(statement);
    return backend;
  } catch (error) {
    await backend.close().catch(() => {});
    throw /SQLITE_(NOTADB|CORRUPT)/.test(String(error)) ? new StoreError(DAMAGED) : error;
  }
}
