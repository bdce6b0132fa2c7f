import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Backend, hasRecords } from '../../store/backend.ts';
import { refuseEmptied } from '../../store/owner.ts';
import type { Log } from '../log.ts';
import { deleteOldErasureNotes } from './erasure-notes.ts';
import { writeBackupFile } from './file.ts';
import type { BackupFolder } from './folder.ts';

/** The wall clock is read this often. A long timer would be late after the host has slept. */
const CHECK_EVERY_MS = 1000;

export interface Schedule {
  readonly folder: BackupFolder;
  readonly backend: Backend;
  readonly everyMs: number;
  readonly now: () => number;
  readonly log: Log;
}

/** Backs the store up at every interval, counted from its newest backup. Returns a function that stops this. */
export function startAutomaticBackups(schedule: Schedule): () => Promise<void> {
  const stopping = new AbortController();
  const running = keepBackingUp(schedule, stopping.signal);
  return () => {
    stopping.abort();
    return running;
  };
}

async function keepBackingUp(schedule: Schedule, signal: AbortSignal): Promise<void> {
  const { folder, everyMs, now, log } = schedule;
  // If the folder cannot be read, a backup is due at once, and its failure gives the cause.
  let lastBegunAt = (await folder.newest(now()).catch(() => undefined))?.begunAt ?? Number.NEGATIVE_INFINITY;
  while (await sleep(CHECK_EVERY_MS, true, { signal }).catch(() => false)) {
    // The difference is negative if the clock has been put back.
    if (now() >= lastBegunAt && now() - lastBegunAt < everyMs) continue;
    lastBegunAt = now();
    try {
      await backUp(schedule, lastBegunAt, signal);
    } catch (error) {
      if (!signal.aborted) log.warn(`No backup could be made in ${folder.path}. The earlier ones are unchanged`, error);
      continue;
    }
    // If the clock has just been put back, the new backup must not be deleted for being dated in the future.
    const cleanedAt = Math.max(now(), lastBegunAt);
    await Promise.all([folder.deleteOld(cleanedAt), deleteOldErasureNotes(folder, cleanedAt)]).catch((error) =>
      log.warn(`Old files could not be deleted from ${folder.path}`, error),
    );
  }
}

async function backUp({ folder, backend, log }: Schedule, begunAt: number, signal: AbortSignal): Promise<void> {
  // This comes first, because what a kill left behind may be taking up the space that the new backup needs.
  await folder.deletePartial();
  if (!(await hasRecords(backend))) return refuseEmptied(backend);
  await mkdir(folder.path, { recursive: true, mode: 0o700 });
  let records = 0;
  const isKept = await writeBackupFile(folder.fileFor(begunAt), backend, {
    begunAt,
    signal,
    warn: log.warn,
    progress(count) {
      records = count;
    },
    async isWanted() {
      await refuseEmptied(backend);
      return records > 0;
    },
  });
  if (isKept) log.info(`Made a backup in ${folder.path}`, { records });
}
