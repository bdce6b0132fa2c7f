import { appendFile, mkdir, readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { KeyvSqlite } from '@keyv/sqlite';
import { type Claim, ShardLockedError, StoreError, UnusableStoreError } from '../backend.ts';

/**
 * Takes a file lock for each shard, and returns a function that releases them. The OS releases a lock when its process
 * dies, so a restart never waits. Node cannot lock a file, so an open SQLite transaction does it.
 */
export async function lockShards(databasePath: string, { count, ids }: Claim): Promise<() => Promise<void>> {
  const folder = `${await realpath(databasePath)}-locks`;
  const held: KeyvSqlite[] = [];
  const release = async (): Promise<void> => {
    await Promise.all(held.map((file) => file.close()));
  };
  try {
    await mkdir(folder, { recursive: true });
    for (const id of ids) held.push(await lock(join(folder, `${id}-of-${count}`)));
    // A process with a different shard count may serve the same servers, so none of its locks may be held.
    const others = (await readdir(folder)).filter((name) => /^\d+-of-\d+$/.test(name) && !name.endsWith(`-${count}`));
    for (const name of others) await (await lock(join(folder, name))).close();
    return release;
  } catch (error) {
    await release();
    if (String(error).includes('SQLITE_BUSY')) throw new ShardLockedError();
    throw new UnusableStoreError(
      `a lock in ${folder} cannot be taken (${StoreError.from(error).message}). Make the bot's user the owner of that folder and its files`,
    );
  }
}

async function lock(path: string): Promise<KeyvSqlite> {
  // SQLite silently opens a file that it may not write to as read-only, and then locks nothing.
  await appendFile(path, '');
  const file = new KeyvSqlite({ uri: `sqlite://${path}`, busyTimeout: 250 });
  await file.query('BEGIN EXCLUSIVE');
  return file;
}
