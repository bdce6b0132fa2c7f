import { realpath, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sqlitePathOf } from '../database.ts';
import type { Log } from '../log.ts';
import { entriesIn } from './file.ts';
import { DAY_MS, dataFolderOf, KEPT_MS } from './folder.ts';
import { setAsideAt } from './set-aside.ts';
import { upgradeBackupBegunAt } from './upgrade.ts';

/**
 * Deletes what an upgrade or `restore --replace` left beside the store, once it is 30 days old. It looks now and then
 * once a day, and resolves to a function that stops this.
 */
export async function expireOldCopies(url: string, log: Log): Promise<() => void> {
  const path = sqlitePathOf(url);
  // The two folders differ if the SQLite file is a symbolic link.
  const folders = new Set([dataFolderOf(url), ...(path ? [dirname(await realpath(path))] : [])]);

  async function deleteIfExpired(copy: string): Promise<void> {
    const madeAt = setAsideAt(basename(copy)) ?? (await upgradeBackupBegunAt(copy));
    if (madeAt === undefined || Date.now() - madeAt < KEPT_MS) return;
    await rm(copy, { recursive: true });
    log.info(`Deleted a copy of the store that is 30 days old: ${copy}`);
  }

  async function deleteExpired(): Promise<void> {
    for (const folder of folders) {
      for (const { name } of await entriesIn(folder).catch(() => [])) {
        await deleteIfExpired(join(folder, name)).catch((error) =>
          log.warn('An old backup could not be deleted', error),
        );
      }
    }
  }

  await deleteExpired();
  const timer = setInterval(deleteExpired, DAY_MS);
  return () => clearInterval(timer);
}
