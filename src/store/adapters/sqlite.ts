import { existsSync, type Stats, unwatchFile, watchFile } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  type Backend,
  type ClaimWatcher,
  DamagedStoreError,
  EmptiedError,
  type KeyedRecord,
  pages,
  readMeta,
  SNAPSHOT_PAGE_SIZE,
} from '../backend.ts';
import { ALL_GUILDS } from '../keys.ts';
import { throughKeyv } from './keyv.ts';
import { DamagedFileError, SqliteAdapter } from './sqlite-adapter.ts';
import { lockShards } from './sqlite-locks.ts';

const CHECKPOINT_AFTER_MS = 3000;

export async function openSqlite(path: string): Promise<Backend> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  let damage: DamagedStoreError | undefined;
  let claimWatcher: ClaimWatcher | undefined;
  const onDamage = (error: DamagedStoreError): void => {
    damage = error;
    claimWatcher?.onLost(error);
  };
  const writer = await openWriter(path, onDamage);
  // Under WAL a second connection reads what is committed, without waiting for a write to sync.
  const reader = new SqliteAdapter(path, onDamage);
  const { get, getMany, page, guildIdsIn } = throughKeyv(reader);
  // A connection that fails to open rejects its first query. Without a query, the error would crash the process.
  await reader.query('SELECT 1');
  const checkpoints = checkpointsOf(async () => damage !== undefined || writer.checkpoint());
  const { write } = throughKeyv(writer);
  let release: (() => Promise<void>) | undefined;

  return {
    get,
    getMany,
    page,
    guildIdsIn,
    // A write to a damaged file may succeed, but the restore that must follow would lose it.
    write: (changes) => (damage ? Promise.reject(damage) : write(changes).finally(checkpoints.soon)),
    snapshot: () => snapshot(path, onDamage),

    async claim(shards, watcher) {
      claimWatcher = watcher;
      await writer.startWaitingForLocks();
      const unlock = await lockShards(path, shards);
      // SQLite would go on writing to a file that has been deleted or replaced.
      const onChange = (now: Stats, before: Stats): void => {
        if (now.ino !== before.ino || now.size === 0) watcher.onLost(new EmptiedError());
      };
      watchFile(path, { interval: 1000, persistent: false }, onChange);
      release = () => {
        unwatchFile(path, onChange);
        return unlock();
      };
    },

    risks: async () => [],

    async close() {
      checkpoints.stop();
      await reader.close();
      if (damage) damagedConnections.push(writer);
      else await writer.close();
      await release?.();
    },
  };
}

/**
 * Schedules a checkpoint soon after a write, because some hosts keep the database file but not its `-wal` file. Later
 * writes do not postpone it, because a health check writes all the time.
 */
function checkpointsOf(tryCheckpoint: () => Promise<boolean>): { soon(): void; stop(): void } {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  async function checkpoint(): Promise<void> {
    timer = undefined;
    // A failed checkpoint means a disk problem, which the next write will report.
    if (!(await tryCheckpoint().catch(() => true))) soon();
  }
  function soon(): void {
    if (!isStopped) timer ??= setTimeout(checkpoint, CHECKPOINT_AFTER_MS).unref();
  }
  return {
    soon,
    stop() {
      isStopped = true;
      clearTimeout(timer);
    },
  };
}

/** Closing a database merges its `-wal` file into it, so a damaged one is kept open here until the process exits. */
const damagedConnections: SqliteAdapter[] = [];

async function openWriter(path: string, onDamage: (error: DamagedStoreError) => void): Promise<SqliteAdapter> {
  const writer = new SqliteAdapter(path, onDamage);
  try {
    // Both checks come before the first write, so that a file which fails them is left as it was.
    if (!(await writer.isIntact())) throw new DamagedFileError(path);
    await readMeta(throughKeyv(writer));
    await writer.prepareToWrite();
    return writer;
  } catch (error) {
    if (error instanceof DamagedStoreError) damagedConnections.push(writer);
    else await writer.close().catch(() => {});
    throw error;
  }
}

/** Reads everything in one transaction. It uses its own connection, so that other reads still see new writes. */
async function* snapshot(path: string, onDamage: (error: DamagedStoreError) => void): AsyncGenerator<KeyedRecord[]> {
  // Connecting would create an empty file in the place of one that has been deleted.
  if (!existsSync(path)) throw new EmptiedError();
  const connection = new SqliteAdapter(path, onDamage);
  try {
    await connection.query('BEGIN');
    yield* pages(throughKeyv(connection), ALL_GUILDS, SNAPSHOT_PAGE_SIZE);
  } finally {
    await connection.close();
  }
}
