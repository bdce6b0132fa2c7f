import { latestEndOf } from '../../game/calendar.ts';
import { type Pair, RATED_DUELS_A_DAY } from '../../game/duel.ts';
import { hashedIdOf, rivalryIdOf } from '../../store/keys.ts';
import { todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';

/** How long the loser of a pair's latest duel is remembered. */
export const RIVALRY_LIFE_MS = 7 * 86_400_000;

/** Uses one of a pair's rated duels for today, or returns false if none is left. `forget` does not reset the count. */
export function claimRatedDuel(scope: Scope, players: Pair): boolean {
  const id = rivalryIdOf(scope.guildId, players);
  const day = todayOf(scope);
  const rivalry = scope.tx.live('rivalry', id);
  const duels = rivalry?.day === day ? rivalry.duels : 0;
  if (duels >= RATED_DUELS_A_DAY) return false;
  scope.tx.put('rivalry', id, {
    ...rivalry,
    day,
    duels: duels + 1,
    dueAt: Math.max(rivalry?.dueAt ?? 0, latestEndOf(day)),
  });
  return true;
}

export function noteLoser(scope: Scope, players: Pair, loserId: string): void {
  const { tx, guildId, now } = scope;
  const id = rivalryIdOf(guildId, players);
  const rivalry = tx.live('rivalry', id) ?? { day: todayOf(scope), duels: 0 };
  tx.put('rivalry', id, { ...rivalry, lastLoser: hashedIdOf(guildId, loserId), dueAt: now + RIVALRY_LIFE_MS });
}

export function lastLoserOf({ tx, guildId, now }: Scope, players: Pair): string | undefined {
  const { lastLoser, dueAt = 0 } = tx.live('rivalry', rivalryIdOf(guildId, players)) ?? {};
  return dueAt > now ? players.find((userId) => hashedIdOf(guildId, userId) === lastLoser) : undefined;
}
