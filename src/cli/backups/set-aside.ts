import { existsSync } from 'node:fs';
import { copyFile, link, mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { lockShards } from '../../store/adapters/sqlite-locks.ts';
import { WHOLE_STORE } from '../database.ts';
import { Failure, messageOf } from '../failure.ts';
import { type BackupFolder, dataFolderOf, utcDateOf } from './folder.ts';

/** The groups are the UTC date and time at which the store was moved. */
const FOLDER_NAME = /^before-restore-(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)Z-\w{6}$/;

/** When a store was moved into the folder with this name, or undefined if `setStoreAside` did not make that folder. */
export function setAsideAt(folderName: string): number | undefined {
  const [, date, ...time] = FOLDER_NAME.exec(folderName) ?? [];
  return date ? Date.parse(`${date}T${time.join(':')}Z`) : undefined;
}

/**
 * Moves a SQLite file and its `-wal` file into a new folder beside them, without opening them. Resolves to that folder,
 * or to undefined if there is no such file. It rejects if a bot is running.
 */
export async function setStoreAside(chosenPath: string, now: number): Promise<string | undefined> {
  if (!existsSync(chosenPath)) return undefined;
  const path = await realpath(chosenPath);
  const unlock = await lockShards(path, WHOLE_STORE);
  try {
    const time = new Date(now).toISOString().replace(/:|\.\d+/g, '');
    const folder = await mkdtemp(join(dirname(path), `before-restore-${time}-`));
    // A kill between two renames would separate the files, so both are linked before either is removed. The database is
    // removed first, because without its `-wal` file it would open, and lack its newest writes.
    for (const file of [path, `${path}-wal`].filter(existsSync)) await link(file, join(folder, basename(file)));
    for (const file of [path, `${path}-wal`, `${path}-shm`]) await rm(file, { force: true });
    return folder;
  } finally {
    await unlock();
  }
}

/**
 * Copies today's automatic backup beside the store if it is newer than the one being restored, because the bot's next
 * backup replaces it. Resolves to the copy, if one was needed.
 */
export async function setNewerBackupAside(
  url: string,
  folder: BackupFolder,
  restoredBegunAt = 0,
): Promise<string | undefined> {
  // If the backups cannot be read, the bot makes no new one, so none is replaced.
  const newest = await folder.newest(Date.now()).catch(() => undefined);
  if (newest?.file !== folder.fileFor(Date.now()) || newest.begunAt <= restoredBegunAt) return undefined;
  // The name comes from the backup's own time, so a second restore never replaces the copy of a different backup.
  const seconds = Math.floor(newest.begunAt / 1000).toString(16);
  const copy = join(dataFolderOf(url), `before-restore-${utcDateOf(newest.begunAt)}-${seconds}.jsonl`);
  try {
    await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
    await copyFile(newest.file, copy);
  } catch (error) {
    throw new Failure(
      `Today's newer backup could not be kept: ${messageOf(error)}. Let the bot's user write to ${dirname(copy)}, ` +
        'check its free space, and run the restore again.',
    );
  }
  return copy;
}
