import { createReadStream, createWriteStream, type Dirent } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Backend } from '../../store/backend.ts';
import { type BackupOptions, backupText, begunAtIn } from '../../store/backup.ts';

/** The first line of a backup is much shorter than this. */
const HEADER_BYTES = 500;

export interface FileOptions extends BackupOptions {
  /** This is asked once the backup is complete, and before it takes the place of any earlier file. */
  readonly isWanted: () => boolean | Promise<boolean>;
  readonly signal?: AbortSignal;
}

/**
 * Writes a backup that only its owner can read, and resolves to whether it was kept. It goes to a temporary file
 * first, so that a failure leaves no broken backup and replaces no earlier one.
 */
export async function writeBackupFile(file: string, backend: Backend, options: FileOptions): Promise<boolean> {
  const { isWanted, signal } = options;
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(backupText(backend, options), createWriteStream(partial, { mode: 0o600, flush: true }), { signal });
    if (!(await isWanted())) return false;
    await rename(partial, file);
    return true;
  } finally {
    await rm(partial, { force: true });
  }
}

/**
 * When a backup was begun, by its first line. This is undefined for any other file, and for a backup from before 0.5.0.
 */
export async function begunAtOf(file: string): Promise<number | undefined> {
  return begunAtIn(await text(createReadStream(file, { end: HEADER_BYTES })));
}

/** The files and folders in a folder. A folder that does not exist has none. */
export const entriesIn = (folder: string): Promise<Dirent[]> =>
  readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' || error.code === 'ENOTDIR' ? [] : Promise.reject(error),
  );
