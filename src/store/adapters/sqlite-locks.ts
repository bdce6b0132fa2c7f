import { mkdir, readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { KeyvSqlite } from '@keyv/sqlite';
import { type Claim, TakenError } from '../backend.ts';

/**
 * Holds a file lock for each shard, and returns the way to release them. The system drops a lock with its process,
 * so a restart after a kill waits for nothing. Node cannot lock a file, but an open SQLite transaction does.
 */
export async function lockShards(databasePath: string, { count, ids }: Claim): Promise<() => Promise<void>> {
  const folder = `${await realpath(databasePath)}-locks`;
  await mkdir(folder, { recursive: true });
  const held: KeyvSqlite[] = [];
  const release = async (): Promise<void> => {
    await Promise.all(held.map((file) => file.close()));
  };
  try {
    for (const id of ids) held.push(await lock(join(folder, `${id}-of-${count}`)));
    // Shards of another count overlap ours, whatever their numbers.
    const others = (await readdir(folder)).filter((name) => /^\d+-of-\d+$/.test(name) && !name.endsWith(`-${count}`));
    for (const name of others) await (await lock(join(folder, name))).close();
    return release;
  } catch (error) {
    await release();
    throw String(error).includes('SQLITE_BUSY') ? new TakenError() : error;
  }
}

async function lock(path: string): Promise<KeyvSqlite> {
  const file = new KeyvSqlite({ uri: `sqlite://${path}`, busyTimeout: 250 });
  await file.query('BEGIN EXCLUSIVE');
  return file;
}
