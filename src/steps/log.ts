import { isDeepStrictEqual } from 'node:util';
import { ONLY } from '../records/index.ts';
import type { LogEntry } from '../records/log.ts';
import type { Scope } from './scope.ts';

const KEPT_ENTRIES = 25;
const KEPT_MS = 90 * 86_400_000;

export const addToLog = (scope: Scope, entry: LogEntry): void => saveLog(scope, [...logOf(scope), entry]);

/** Oldest first. An entry that a wrong clock put in the future counts from now. */
export function logOf({ tx, now }: Scope): LogEntry[] {
  const entries = tx.live('log', ONLY)?.entries ?? [];
  return entries.filter(({ at }) => at + KEPT_MS > now).map((entry) => ({ ...entry, at: Math.min(entry.at, now) }));
}

export function settleLog(scope: Scope): void {
  const entries = logOf(scope);
  if (!isDeepStrictEqual(entries, scope.tx.live('log', ONLY)?.entries)) saveLog(scope, entries);
}

function saveLog({ tx }: Scope, all: readonly LogEntry[]): void {
  const entries = all.slice(-KEPT_ENTRIES);
  const [oldest] = entries;
  if (oldest) tx.put('log', ONLY, { entries, dueAt: oldest.at + KEPT_MS });
  else tx.delete('log', ONLY);
}
