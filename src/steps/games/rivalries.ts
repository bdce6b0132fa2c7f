import { latestEndOf } from '../../game/calendar.ts';
import type { Pair } from '../../game/duel.ts';
import { SOLE_ID } from '../../records/index.ts';
import { todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';

/** Longer than any day, even one in which the time zone changed. */
export const RIVALRY_LIFE_MS = 3 * 86_400_000;

const idOf = (players: Pair): string => players.toSorted().join(':');

export async function ratedDuelsToday(scope: Scope, players: Pair): Promise<number> {
  await splitPairsRecord(scope);
  return duelsToday(scope, players);
}

export function countRatedDuel(scope: Scope, players: Pair): void {
  const day = todayOf(scope);
  scope.tx.put('rivalry', idOf(players), {
    players,
    day,
    duels: duelsToday(scope, players) + 1,
    dueAt: latestEndOf(day),
  });
}

export async function forgetRivalries(scope: Scope, userId: string): Promise<void> {
  await splitPairsRecord(scope);
  for (const [id, { players }] of scope.tx.list('rivalry')) {
    if (players.includes(userId)) scope.tx.delete('rivalry', id);
  }
}

function duelsToday(scope: Scope, players: Pair): number {
  const rivalry = scope.tx.live('rivalry', idOf(players));
  return rivalry?.day === todayOf(scope) ? rivalry.duels : 0;
}

/** One record of format 1 becomes many, which a migration cannot do, as it sees one record at a time. */
async function splitPairsRecord(scope: Scope): Promise<void> {
  const pairs = await scope.tx.get('pairs', SOLE_ID);
  if (!pairs) return;
  scope.tx.delete('pairs', SOLE_ID);
  if (pairs.day === todayOf(scope)) for (const players of pairs.duels) countRatedDuel(scope, players);
}
