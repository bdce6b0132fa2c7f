import { realpath, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sqlitePathOf } from '../database.ts';
import type { Log } from '../log.ts';
import { begunAtOf, entriesIn } from './file.ts';
import { DAY_MS, dataFolderOf, KEPT_MS } from './folder.ts';
import { setAsideAt } from './set-aside.ts';

/**
 * When a backup that an upgrade or a restore left was begun, or undefined for any other file. One that a kill cut short
 * may not say, and goes by the file's own time.
 */
async function keptBackupBegunAt(file: string): Promise<number | undefined> {
  if (!/^before-(upgrade|restore)-[\d-]{10}-[\da-f]{8}\.jsonl(\.\d+\.partial)?$/.test(basename(file))) return undefined;
  return (await begunAtOf(file)) ?? (await stat(file)).mtimeMs;
}

/**
 * Deletes what an upgrade or a restore left beside the store, once it is 30 days old. It looks now and then
 * once a day, and resolves to a function that stops this.
 */
export async function expireOldCopies(url: string, log: Log): Promise<() => void> {
  const path = sqlitePathOf(url);
  // The two folders differ if the SQLite file is a symbolic link.
  const folders = new Set([dataFolderOf(url), ...(path ? [dirname(await realpath(path))] : [])]);

  async function deleteIfExpired(copy: string): Promise<void> {
    const madeAt = setAsideAt(basename(copy)) ?? (await keptBackupBegunAt(copy));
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
