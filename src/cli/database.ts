import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Backend, type Claim, DamagedStoreError, EmptiedError, UnusableStoreError } from '../store/backend.ts';
import { NotEmptyError } from '../store/backup.ts';
import { commandLine, Failure, messageOf, missingPackageFailure } from './failure.ts';

const SQLITE = 'sqlite://';

/** Returns the absolute path of the SQLite file, or undefined for a Redis URL. */
export const sqlitePathOf = (url: string): string | undefined =>
  url.startsWith(SQLITE) ? resolve(url.slice(SQLITE.length)) : undefined;

/** Describes where the store is. The result contains no password, so it is safe to print. */
export function locationOf(url: string): string {
  return sqlitePathOf(url) ?? `Redis at ${new URL(url).host}${new URL(url).pathname}`;
}

/** A restart does not cure these driver errors. Each is paired with advice on how to fix it. */
const PERMANENT_ERRORS: readonly (readonly [RegExp, string])[] = [
  [/EACCES|EPERM|EROFS|SQLITE_(READONLY|PERM)/, "Let the bot's user write to that file and its folder."],
  [/ENOTDIR|EISDIR|EEXIST|SQLITE_CANTOPEN/, "It must name a file, in a folder that the bot's user can write to."],
  [/WRONGPASS|NOAUTH|NOPERM|ERR AUTH/, 'Check the user name and password, as in redis://user:password@host.'],
  [
    /CROSSSLOT|MOVED|CLUSTERDOWN|cluster mode/,
    'It is a Redis cluster, which cannot save a move atomically. Use a single Redis server.',
  ],
  [/DB index/, 'Check the database number at the end of the address.'],
  [/certificate|wrong version number/i, 'Check that the server speaks TLS, with a trusted certificate for that name.'],
];

/** What to do about each error that a restore causes or mends. */
function adviceOnRestoring(url: string, error: unknown): string | undefined {
  const isSqlite = sqlitePathOf(url) !== undefined;
  const flush = 'Erase all of this Redis database with FLUSHDB';
  if (error instanceof EmptiedError) return `To restore the newest backup, run ${commandLine('restore')}.`;
  if (error instanceof NotEmptyError) {
    return isSqlite
      ? 'To move that data aside first, add --replace.'
      : `${flush}, or choose an unused one, as in redis://host/1.`;
  }
  if (!(error instanceof DamagedStoreError)) return undefined;
  return isSqlite
    ? `To restore the newest backup in place of the damaged database, run ${commandLine('restore --replace')}.`
    : `${flush}, and run ${commandLine('restore')}.`;
}

function temporaryFix(url: string, reason: string): string {
  if (/READONLY|read-only/.test(reason)) return 'Start again, with the address of the primary.';
  if (!sqlitePathOf(url)) return 'Check that Redis is running at that address, and start again.';
  if (reason.includes('SQLITE_BUSY')) return 'Another program has it locked. Close that program, and start again.';
  return 'Check the disk and its free space, and start again.';
}

export function databaseFailure(url: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const reason = messageOf(error).trim().replace(/\.$/, '');
  const problem = `DATABASE_URL (${locationOf(url)}) cannot be used: ${reason}.`;
  const advice = adviceOnRestoring(url, error);
  if (advice) return new Failure(`${problem} ${advice}`);
  if (error instanceof UnusableStoreError) return new Failure(problem);
  const fix = PERMANENT_ERRORS.find(([pattern]) => pattern.test(reason))?.[1];
  return fix ? new Failure(`${problem} ${fix}`) : new Failure(`${problem} ${temporaryFix(url, reason)}`, 1);
}

/** Loads only the driver that is needed. */
export async function openDatabase(url: string): Promise<Backend> {
  const path = sqlitePathOf(url);
  try {
    if (path) return await (await import('../store/adapters/sqlite.ts')).openSqlite(path);
    return await (await import('../store/adapters/redis.ts')).openRedis(url);
  } catch (error) {
    throw missingPackageFailure(error) ?? databaseFailure(url, error);
  }
}

/** Opens the store, runs `work` and closes the store. An unexpected error is reported as a database failure. */
export async function withDatabase<T>(url: string, work: (backend: Backend) => Promise<T>): Promise<T> {
  const backend = await openDatabase(url);
  try {
    return await work(backend);
  } catch (error) {
    throw databaseFailure(url, error);
  } finally {
    await backend.close();
  }
}

export const WRONG_STORE = "Run this in the bot's folder, or with its DATABASE_URL.";

/** Throws if the SQLite file does not exist, because opening it would create an empty one. */
export function refuseMissing(url: string): void {
  const path = sqlitePathOf(url);
  if (path && !existsSync(path)) throw new Failure(`DATABASE_URL (${path}) does not exist. ${WRONG_STORE}`);
}

/** A shard count of 0 conflicts with every bot's claim. */
export const WHOLE_STORE: Claim = { count: 0, ids: [0] };

/** Locks the whole store, or rejects if a bot is running. */
export const claimAll = (backend: Backend): Promise<void> =>
  backend.claim(WHOLE_STORE, {
    onLost: () => {},
    // The claim is then never held again, so a restore fails instead of finishing without its earlier pages.
    onRegained: () => Promise.reject(new UnusableStoreError('its data has changed')),
  });
