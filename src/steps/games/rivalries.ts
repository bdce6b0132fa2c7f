import { latestEndOf } from '../../game/calendar.ts';
import type { Pair } from '../../game/duel.ts';
import { RATED_DUELS_A_DAY } from '../../game/duel.ts';
import { SOLE_ID } from '../../records/index.ts';
import { todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { aliasOf } from '../spent.ts';

// Pairs are counted under their aliases, so that the count outlasts `forget`.

/** Longer than any day, even one in which the time zone changed. */
export const RIVALRY_LIFE_MS = 3 * 86_400_000;

const idOf = (scope: Scope, players: Pair): string =>
  players
    .map((userId) => aliasOf(scope, userId))
    .sort()
    .join(':');

/** Uses up one of a pair's rated duels for today. Resolves to whether they had one left. */
export async function claimRatedDuel(scope: Scope, players: Pair): Promise<boolean> {
  await adoptOldRivalries(scope);
  const isRated = duelsToday(scope, players) < RATED_DUELS_A_DAY;
  if (isRated) countDuels(scope, players, 1);
  return isRated;
}

/** Earlier formats named the players, and a migration can neither change a key nor split a record. */
export async function adoptOldRivalries(scope: Scope): Promise<void> {
  const { tx } = scope;
  const today = todayOf(scope);
  for (const [id, { players, day, duels }] of tx.list('rivalry')) {
    if (players) tx.delete('rivalry', id);
    if (players && day === today) countDuels(scope, players, duels);
  }
  const pairs = await tx.get('pairs', SOLE_ID);
  if (pairs) tx.delete('pairs', SOLE_ID);
  if (pairs?.day === today) for (const players of pairs.duels) countDuels(scope, players, 1);
}

function duelsToday(scope: Scope, players: Pair): number {
  const rivalry = scope.tx.live('rivalry', idOf(scope, players));
  return rivalry?.day === todayOf(scope) ? rivalry.duels : 0;
}

function countDuels(scope: Scope, players: Pair, more: number): void {
  const day = todayOf(scope);
  const duels = duelsToday(scope, players) + more;
  scope.tx.put('rivalry', idOf(scope, players), { day, duels, dueAt: latestEndOf(day) });
}
