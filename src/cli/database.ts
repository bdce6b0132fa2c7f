import { resolve } from 'node:path';
import type { Backend } from '../store/backend.ts';
import { openSqlite } from '../store/sqlite.ts';
import { Failure, messageOf } from './failure.ts';

const sqlitePathOf = (url: string): string => resolve(url.slice('sqlite://'.length));

export function databaseFailure(url: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure(`DATABASE_URL (${sqlitePathOf(url)}) cannot be used: ${messageOf(error)}.`);
}

export async function openDatabase(url: string): Promise<Backend> {
  try {
    return await openSqlite(sqlitePathOf(url));
  } catch (error) {
    throw databaseFailure(url, error);
  }
}
