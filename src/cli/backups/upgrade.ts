// An upgrade changes the store's format for good, so the only way back is a backup from just before it. That backup
// holds members' data, including that of members who are erased later, so it is deleted after 30 days.

import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm, stat, utimes } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FORMAT } from '../../records/index.ts';
import { type Backend, formatOf } from '../../store/backend.ts';
import { backupText } from '../../store/backup.ts';
import { sqlitePathOf } from '../database.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Log } from '../log.ts';
import { writeBackupFile } from './file.ts';

const DAY_MS = 86_400_000;
const KEPT_MS = 30 * DAY_MS;
/** This also matches a partial file that a kill left behind. */
const BACKUP_NAME = /^before-upgrade-[\d-]{10}-[\da-f]{8}\.jsonl(\.\d+\.partial)?$/;

export function upgradeBackupFolderOf(url: string): string {
  const path = sqlitePathOf(url);
  return path ? dirname(path) : resolve('data');
}

export const needsUpgrade = async (backend: Backend): Promise<boolean> => (await formatOf(backend)) < FORMAT;

/** Backs up a store of an older format. Call this after claiming the store, and before writing anything to it. */
export async function backUpBeforeUpgrade(url: string, backend: Backend, log: Log): Promise<void> {
  if (!(await needsUpgrade(backend))) return;
  const [folder, now] = [upgradeBackupFolderOf(url), new Date(Date.now())];
  const file = join(folder, `before-upgrade-${now.toISOString().slice(0, 10)}-${randomBytes(4).toString('hex')}.jsonl`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const text = backupText(backend, { begunAt: now.getTime(), warn: log.warn });
    // Another shard's process may upgrade the store meanwhile. It has made a backup, and this one would mix formats.
    if (!(await writeBackupFile(file, text, () => needsUpgrade(backend)))) return;
    await utimes(file, now, now);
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

/** Deletes expired backups now and then once a day. Resolves to a function that stops this. */
export async function expireUpgradeBackups(url: string, log: Log): Promise<() => void> {
  const folder = upgradeBackupFolderOf(url);
  async function deleteExpired(): Promise<void> {
    // A bot on Redis has no such folder until its first upgrade.
    const names = await readdir(folder).catch(() => []);
    for (const file of names.filter((name) => BACKUP_NAME.test(name)).map((name) => join(folder, name))) {
      try {
        if (Date.now() - (await stat(file)).mtimeMs < KEPT_MS) continue;
        await rm(file);
        log.info(`Deleted a backup that is 30 days old: ${file}`);
      } catch (error) {
        log.warn('An old backup could not be deleted', error);
      }
    }
  }
  await deleteExpired();
  const timer = setInterval(deleteExpired, DAY_MS);
  return () => clearInterval(timer);
}
