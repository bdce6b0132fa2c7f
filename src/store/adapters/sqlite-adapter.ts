import { basename } from 'node:path';
import { KeyvSqlite } from '@keyv/sqlite';
import type { StoredData } from 'keyv';
import { DamagedStoreError } from '../backend.ts';
import type { KeyRange } from '../keys.ts';
import { KeyedQueue } from '../queue.ts';
import { STALL_MS } from '../time-limits.ts';
import { type AtomicAdapter, type KeyvRow, NO_VALUE } from './keyv.ts';

const BUSY_TIMEOUT_MS = 1000;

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

/** Keyv would take a value that is NULL or a blob for a missing key, so every value is read as text. */
const ROW = "key, ifnull(CAST(value AS TEXT), '') AS value";

const firstIdAfter = (after: string): string =>
  `SELECT substr(key, 1, instr(key, ':') - 1) FROM keyv WHERE key > ${after} AND key < ?2 ORDER BY key LIMIT 1`;

const GUILD_IDS_QUERY = `WITH RECURSIVE hop (id) AS (
    SELECT (${firstIdAfter('?1')})
    UNION ALL SELECT (${firstIdAfter("id || ';'")}) FROM hop WHERE id IS NOT NULL LIMIT ?3
  ) SELECT id FROM hop WHERE id IS NOT NULL`;

export class DamagedFileError extends DamagedStoreError {
  constructor(path: string) {
    super(
      'the file is damaged or is not a database. If you copied it here, move away any ' +
        `${basename(path)}-wal file that was not copied with it, and start again`,
    );
  }
}

/** One SQLite connection, which runs its queries one at a time. */
export class SqliteAdapter extends KeyvSqlite implements AtomicAdapter {
  constructor(path: string, onDamage = (_error: DamagedStoreError): void => {}) {
    super({ uri: `sqlite://${path}`, busyTimeout: BUSY_TIMEOUT_MS });
    // Parallel queries that wait for a lock would use up Node's thread pool and freeze the event loop.
    const queue = new KeyedQueue();
    const { query, close } = this;
    const onError = (error: unknown): never => {
      if (!/SQLITE_(NOTADB|CORRUPT)/.test(String(error))) throw error;
      onDamage(new DamagedFileError(path));
      throw new DamagedFileError(path);
    };
    this.query = (sql, ...values) => queue.run(path, () => query(sql, ...values).catch(onError));
    this.close = () => queue.run(path, close);
  }

  /** Call this before `setMany`. It is separate from connecting because it changes the file. */
  async prepareToWrite(): Promise<void> {
    for (const statement of SET_UP) await this.query(statement);
  }

  /** Fails if another program has the file locked now. Afterwards, queries wait for a lock until nearly `STALL_MS`. */
  async startWaitingForLocks(): Promise<void> {
    await this.query('DELETE FROM keyv WHERE 0');
    await this.query(`PRAGMA busy_timeout = ${STALL_MS - BUSY_TIMEOUT_MS}`);
  }

  override async get<Value>(key: string): Promise<Value | undefined> {
    const [row]: KeyvRow[] = await this.query(`SELECT ${ROW} FROM keyv WHERE key = ?`, key);
    return row?.value as Value | undefined;
  }

  /** Replaces the base class's method, whose time is quadratic in the number of keys. */
  override async getMany<Value>(keys: string[]): Promise<StoredData<Value>[]> {
    const rows: KeyvRow[] = await this.query(
      `SELECT ${ROW} FROM keyv WHERE key IN (SELECT value FROM json_each(?))`,
      JSON.stringify(keys),
    );
    const values = new Map(rows.map(({ key, value }) => [key, value]));
    // The values are still JSON text. Keyv parses them, though its types do not say so.
    return keys.map((key) => values.get(key) as StoredData<Value>);
  }

  async setMany(rows: KeyvRow[]): Promise<void> {
    // Each value is JSON already, which SQLite hands back as its text, so it need not be quoted and unquoted.
    const fields = rows.map(({ key, value }) => `${JSON.stringify(key)}:${value === NO_VALUE ? 'null' : value}`);
    await this.query('INSERT INTO changes SELECT key, value FROM json_each(?)', `{${fields.join()}}`);
  }

  page({ after, before }: KeyRange, limit: number): Promise<KeyvRow[]> {
    return this.query(`SELECT ${ROW} FROM keyv WHERE key > ? AND key < ? ORDER BY key LIMIT ?`, after, before, limit);
  }

  async guildIdsIn({ after, before }: KeyRange, limit: number): Promise<string[]> {
    const rows: { id: string }[] = await this.query(GUILD_IDS_QUERY, after, before, limit);
    return rows.map(({ id }) => id);
  }

  /** Copies the `-wal` file's writes into the database. Resolves to false if a reader kept some from being copied. */
  async checkpoint(): Promise<boolean> {
    const [frames]: { log: number; checkpointed: number }[] = await this.query('PRAGMA wal_checkpoint(PASSIVE)');
    return frames?.log === frames?.checkpointed;
  }

  async isIntact(): Promise<boolean> {
    const [check]: { quick_check: string }[] = await this.query('PRAGMA quick_check(1)');
    return check?.quick_check === 'ok';
  }
}
