// A backup still holds the members who are erased after it is made. Each erasure is therefore noted beside the backups,
// and a restore repeats it. A note is a file that is named after the server and the member's hashed id, and holds the
// time.

import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Deps } from '../../steps/scope.ts';
import { hashedIdOf } from '../../store/keys.ts';
import type { Log } from '../log.ts';
import type { StorageSettings } from '../settings.ts';
import { entriesIn } from './file.ts';
import { BackupFolder, DAY_MS, KEPT_MS } from './folder.ts';

/** A note must outlast every backup that the bot made before it. */
const NOTE_KEPT_MS = KEPT_MS + DAY_MS;
const NOTE_NAME = /^erased-(\d+)-([\da-f]{32})\.txt$/;

export interface ErasureNote {
  readonly file: string;
  readonly guildId: string;
  readonly hashedId: string;
  readonly at: number;
}

/** Makes the function that notes an erasure. There is none while automatic backups are off. */
export function erasureNoter(settings: StorageSettings, now: () => number, log: Log): Deps['noteErasure'] {
  if (settings.BACKUP_MINUTES === 0) return undefined;
  const { path } = new BackupFolder(settings);
  return async (guildId, userId) => {
    try {
      await mkdir(path, { recursive: true, mode: 0o700 });
      const file = join(path, `erased-${guildId}-${hashedIdOf(guildId, userId)}.txt`);
      await writeFile(file, `${new Date(now()).toISOString()}\n`, { mode: 0o600, flush: true });
    } catch (error) {
      log.warn(`An erasure could not be noted in ${path}, so a restore may undo it`, error, { guildId });
    }
  };
}

export async function erasureNotesIn({ path }: BackupFolder): Promise<ErasureNote[]> {
  const notes: ErasureNote[] = [];
  for (const { name } of await entriesIn(path)) {
    const [, guildId, hashedId] = NOTE_NAME.exec(name) ?? [];
    if (!guildId || !hashedId) continue;
    const file = join(path, name);
    // A kill or a full disk can leave a note empty.
    const at = Date.parse((await readFile(file, 'utf8')).trim()) || (await stat(file)).mtimeMs;
    notes.push({ file, guildId, hashedId, at });
  }
  return notes;
}

export async function deleteOldErasureNotes(folder: BackupFolder, now: number): Promise<void> {
  for (const { file, at } of await erasureNotesIn(folder)) if (now - at > NOTE_KEPT_MS) await rm(file, { force: true });
}
