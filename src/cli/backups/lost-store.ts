import { existsSync, statSync } from 'node:fs';
import { locationOf, sqlitePathOf } from '../database.ts';
import { commandLine, Failure } from '../failure.ts';
import { type BackupFolder, describeTime, newestBackupIn } from './folder.ts';

export const HAS_RUN_BEFORE =
  'This store is new, but the bot has run before with another store, because Discord already has its commands. The ' +
  'usual causes are a host that wipes its disk at each start, a start from another folder, and a second copy of the ' +
  'bot. If you make nightly backups, set them aside now, before backups of this new store replace them';

/** Whether a SQLite file is missing or has no bytes. Look before opening it, because that would create it. */
export function lacksFile(url: string): boolean {
  const path = sqlitePathOf(url);
  return path !== undefined && !(existsSync(path) && statSync(path).size > 0);
}

/** Call this for a store that is missing or unused. If it has been backed up, it is lost, and this throws. */
export async function refuseIfBackedUp(url: string, folder: BackupFolder): Promise<void> {
  const newest = await newestBackupIn(folder);
  if (!newest) return;
  throw new Failure(
    `The store (${locationOf(url)}) is missing or empty, but it was backed up on ${describeTime(newest.begunAt)}. ` +
      `To get that data back, run ${commandLine('restore')}. To start afresh instead, move the backups out of ${folder.path}.`,
  );
}
