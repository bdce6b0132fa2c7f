// An upgrade changes the store's format for good, so the only way back is a backup from just before it.

import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { FORMAT } from '../../records/index.ts';
import { type Backend, formatOf } from '../../store/backend.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Log } from '../log.ts';
import { writeBackupFile } from './file.ts';
import { dataFolderOf, utcDateOf } from './folder.ts';

export const needsUpgrade = async (backend: Backend): Promise<boolean> => (await formatOf(backend)) < FORMAT;

/** Backs up a store of an older format. Call this after claiming the store, and before writing anything to it. */
export async function backUpBeforeUpgrade(url: string, backend: Backend, log: Log): Promise<void> {
  if (!(await needsUpgrade(backend))) return;
  const [folder, begunAt] = [dataFolderOf(url), Date.now()];
  const file = join(folder, `before-upgrade-${utcDateOf(begunAt)}-${randomBytes(4).toString('hex')}.jsonl`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // Another shard's process may upgrade the store meanwhile. It has made a backup, and this one would mix formats.
    const isWanted = (): Promise<boolean> => needsUpgrade(backend);
    if (!(await writeBackupFile(file, backend, { begunAt, warn: log.warn, isWanted }))) return;
  } catch (error) {
    // Only an error from the file system has a `syscall`. Any other is about the store.
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new Failure(
      `The store needs an upgrade, but the backup that must come first could not be written to ${folder}: ` +
        `${messageOf(error)}. The store is unchanged. Let the bot's user write to that folder, and check its free space.`,
    );
  }
  log.info(`Upgrading the store. The earlier release can restore this backup, which is kept for 30 days: ${file}`);
}
