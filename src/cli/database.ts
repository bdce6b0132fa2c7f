import { resolve } from 'node:path';
import { type Backend, StoreError } from '../store/backend.ts';
import { Failure, messageOf } from './failure.ts';

const SQLITE = 'sqlite://';

/** Undefined for Redis. */
export const sqlitePathOf = (url: string): string | undefined =>
  url.startsWith(SQLITE) ? resolve(url.slice(SQLITE.length)) : undefined;

/** Where the store is, without any password. */
export const locationOf = (url: string): string => sqlitePathOf(url) ?? `Redis at ${new URL(url).host}`;

export function databaseFailure(url: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const problem = `DATABASE_URL (${locationOf(url)}) cannot be used: ${messageOf(error).replace(/\.$/, '')}.`;
  if (error instanceof StoreError) return new Failure(problem);
  const mend = sqlitePathOf(url)
    ? 'Check the path, its permissions and the free space.'
    : 'Check the address, the password, and that Redis is running.';
  return new Failure(`${problem} ${mend}`, 1);
}

/** Loads only the driver that is needed. */
export async function openDatabase(url: string): Promise<Backend> {
  const path = sqlitePathOf(url);
  try {
    if (path) return await (await import('../store/adapters/sqlite.ts')).openSqlite(path);
    return await (await import('../store/adapters/redis.ts')).openRedis(url);
  } catch (error) {
    throw databaseFailure(url, error);
  }
}

/** Opens the store for one piece of work, whose failures are taken to be the store's. */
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
