import { SOLE_ID } from '../records/index.ts';
import type { LogLine } from '../records/log.ts';
import type { Scope } from './scope.ts';

const KEPT_LINES = 25;
const KEPT_MS = 90 * 86_400_000;

export const addToLog = (scope: Scope, line: LogLine): void => saveLog(scope, [...logOf(scope), line]);

/** Returns the unexpired lines, oldest first. A line that a wrong clock dated in the future is dated now. */
export function logOf({ tx, now }: Scope): LogLine[] {
  const entries = tx.live('log', SOLE_ID)?.entries ?? [];
  return entries.filter(({ at }) => at + KEPT_MS > now).map((line) => ({ ...line, at: Math.min(line.at, now) }));
}

export const pruneLog = (scope: Scope): void => saveLog(scope, logOf(scope));

function saveLog({ tx }: Scope, all: readonly LogLine[]): void {
  const entries = all.slice(-KEPT_LINES);
  const [oldest] = entries;
  if (oldest) tx.putIfChanged('log', SOLE_ID, tx.live('log', SOLE_ID), { entries, dueAt: oldest.at + KEPT_MS });
  else tx.delete('log', SOLE_ID);
}
