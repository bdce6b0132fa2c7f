import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { formatDuration } from '../../discord/monitor.ts';
import { sqlitePathOf } from '../database.ts';
import { Failure, messageOf } from '../failure.ts';
import type { StorageSettings } from '../settings.ts';
import { begunAtOf, entriesIn } from './file.ts';

export const DAY_MS = 86_400_000;
/** Backups hold members' data, including that of members who are erased later, so none is kept for longer. */
export const KEPT_MS = 30 * DAY_MS;
const KEPT_BACKUPS = 7;
/** The groups are the UTC day, the store's id, and the ending of a file that is half written. */
const FILE_NAME = /^guessbot-(\d{4}-\d\d-\d\d)-([\da-f]{8})\.jsonl(\.\d+\.partial)?$/;

export interface AutomaticBackup {
  readonly file: string;
  readonly begunAt: number;
  readonly isOfThisStore: boolean;
  readonly isPartial: boolean;
}

export const utcDateOf = (at: number): string => new Date(at).toISOString().slice(0, 10);

/** The folder of the SQLite file, or `data` for Redis. */
export function dataFolderOf(url: string): string {
  const path = sqlitePathOf(url);
  return path ? dirname(path) : resolve('data');
}

/** A SQLite file is known by its path from the backup folder, so that the two can be moved together. */
function storeIdOf(url: string, folder: string): string {
  const path = sqlitePathOf(url);
  const redisAddress = ({ hostname, port, pathname }: URL): string =>
    `${hostname}:${port || 6379}/${Number(pathname.slice(1))}`;
  const place = path ? relative(folder, path).replaceAll(sep, '/') : redisAddress(new URL(url));
  return createHash('sha256').update(place).digest('hex').slice(0, 8);
}

/** The folder of the automatic backups, as one store sees it. Several stores may share it. */
export class BackupFolder {
  readonly path: string;
  readonly #storeId: string;

  constructor({ DATABASE_URL: url, BACKUP_DIR: chosen }: StorageSettings) {
    this.path = chosen ? resolve(chosen) : join(dataFolderOf(url), 'backups');
    this.#storeId = storeIdOf(url, this.path);
  }

  /** There is one file for each UTC day. */
  fileFor(begunAt: number): string {
    return join(this.path, `guessbot-${utcDateOf(begunAt)}-${this.#storeId}.jsonl`);
  }

  /** This store's newest complete backup, of those that were begun by the given time. */
  async newest(by = Number.POSITIVE_INFINITY): Promise<AutomaticBackup | undefined> {
    return (await this.#list()).find((backup) => backup.isOfThisStore && !backup.isPartial && backup.begunAt <= by);
  }

  /** Deletes this store's half-written files. Call it only while no backup is being written. */
  async deletePartial(): Promise<void> {
    for (const { file, isOfThisStore, isPartial } of await this.#list()) if (isOfThisStore && isPartial) await rm(file);
  }

  /** Keeps this store's newest seven that are not dated in the future, and no store's that are over 30 days old. */
  async deleteOld(now: number): Promise<void> {
    const backups = await this.#list();
    const kept = backups.filter(({ isOfThisStore, begunAt }) => isOfThisStore && begunAt <= now).slice(0, KEPT_BACKUPS);
    for (const backup of backups) {
      const isSurplus = backup.isOfThisStore && !kept.includes(backup);
      if (isSurplus || now - backup.begunAt > KEPT_MS) await rm(backup.file, { force: true });
    }
  }

  /** Every store's backups, newest first. A file is a backup only if both its name and its first line say so. */
  async #list(): Promise<AutomaticBackup[]> {
    const backups: AutomaticBackup[] = [];
    for (const entry of await entriesIn(this.path)) {
      const [, day, storeId, partial] = FILE_NAME.exec(entry.name) ?? [];
      if (!day || !entry.isFile()) continue;
      const [file, isOfThisStore] = [join(this.path, entry.name), storeId === this.#storeId];
      // Another store's backup may belong to another user, and be unreadable.
      const begunAt = partial
        ? Date.parse(day)
        : await begunAtOf(file).catch((error) => (isOfThisStore ? Promise.reject(error) : undefined));
      if (begunAt) backups.push({ file, begunAt, isOfThisStore, isPartial: Boolean(partial) });
    }
    return backups.sort((a, b) => b.begunAt - a.begunAt);
  }
}

/** Finds this store's newest automatic backup for a command, which fails if the folder cannot be read. */
export const newestBackupIn = (folder: BackupFolder): Promise<AutomaticBackup | undefined> =>
  folder.newest().catch((error) => Promise.reject(unreadableFolder(folder, error)));

export const unreadableFolder = ({ path }: BackupFolder, error: unknown): Failure =>
  new Failure(
    `BACKUP_DIR (${path}) cannot be read: ${messageOf(error)}. Let the bot's user read that folder and its files.`,
  );

/** Says when a backup was begun, such as "2026-12-30 14:05 UTC (20 min ago)". */
export function describeTime(begunAt: number): string {
  const ageMs = Date.now() - begunAt;
  const age = ageMs < 0 ? "in the future, by this host's clock" : `${formatDuration(ageMs)} ago`;
  return `${new Date(begunAt).toISOString().slice(0, 16).replace('T', ' ')} UTC (${age})`;
}
