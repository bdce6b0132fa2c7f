import { isSameDay, type Moment } from '../../game/calendar.ts';
import type { Pair } from '../../game/duel.ts';
import { SOLE_ID } from '../../records/index.ts';
import { momentOf } from '../guild.ts';
import type { Scope } from '../scope.ts';

/** Longer than any day, even one in which the time zone changed. */
export const RIVALRY_LIFE_MS = 2 * 86_400_000;

const idOf = (players: Pair): string => players.toSorted().join(':');

export async function ratedDuelsToday(scope: Scope, players: Pair): Promise<number> {
  await splitPairsRecord(scope);
  return duelsOn(scope, players, momentOf(scope));
}

export function countRatedDuel(scope: Scope, players: Pair, since: Moment = momentOf(scope)): void {
  const duels = duelsOn(scope, players, since) + 1;
  scope.tx.put('rivalry', idOf(players), { players, since, duels, dueAt: since.at + RIVALRY_LIFE_MS });
}

export async function forgetRivalries(scope: Scope, userId: string): Promise<void> {
  await splitPairsRecord(scope);
  for (const [id, { players }] of scope.tx.list('rivalry')) {
    if (players.includes(userId)) scope.tx.delete('rivalry', id);
  }
}

function duelsOn({ tx }: Scope, players: Pair, day: Moment): number {
  const rivalry = tx.live('rivalry', idOf(players));
  return rivalry && isSameDay(rivalry.since, day) ? rivalry.duels : 0;
}

/** One record of format 1 becomes many, which a migration cannot do, as it sees one record at a time. */
async function splitPairsRecord(scope: Scope): Promise<void> {
  const pairs = await scope.tx.get('pairs', SOLE_ID);
  if (!pairs) return;
  scope.tx.delete('pairs', SOLE_ID);
  for (const players of pairs.duels) countRatedDuel(scope, players, pairs.since);
}
