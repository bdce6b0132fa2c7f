import { latestEndOf } from '../../game/calendar.ts';
import { type Pair, RATED_DUELS_A_DAY } from '../../game/duel.ts';
import { rivalryIdOf } from '../../store/keys.ts';
import { todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';

/** This is longer than any day, even one in which the time zone changed. */
export const RIVALRY_LIFE_MS = 3 * 86_400_000;

/** Uses one of a pair's rated duels for today, or returns false if none is left. `forget` does not reset the count. */
export function claimRatedDuel(scope: Scope, players: Pair): boolean {
  const id = rivalryIdOf(scope.guildId, players);
  const day = todayOf(scope);
  const rivalry = scope.tx.live('rivalry', id);
  const duels = rivalry?.day === day ? rivalry.duels : 0;
  if (duels >= RATED_DUELS_A_DAY) return false;
  scope.tx.put('rivalry', id, { day, duels: duels + 1, dueAt: latestEndOf(day) });
  return true;
}
