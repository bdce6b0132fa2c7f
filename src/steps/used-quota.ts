import { isCurrent, latestEndOf, sundayOf, weekOf } from '../game/calendar.ts';
import type { Member } from '../records/members.ts';
import { hashedIdOf } from '../store/keys.ts';
import { todayOf } from './guild.ts';
import type { Scope } from './scope.ts';

// A member must not get extra tries by asking to be forgotten. Their used quota (the daily, the weekly rounds and the
// invitation cooldown) is therefore kept under a hashed id until it would have expired anyway.

/** A week, with room for changes of time zone. */
export const USED_QUOTA_LIFE_MS = 9 * 86_400_000;

/**
 * Returns the weekly tallies from `sinceWeek` on, with their round counts kept and their scores set to 0. The daily has
 * no such count.
 */
export const roundsUsedIn = (tallies: Member['tallies'], sinceWeek: number): Member['tallies'] =>
  Object.fromEntries(
    Object.entries(tallies).flatMap(([id, tally]) =>
      id !== 'daily-week' && (tally.week ?? 0) >= sinceWeek ? [[id, { ...tally, score: 0 }]] : [],
    ),
  );

export function usedQuotaOf(scope: Scope, userId: string): Partial<Member> {
  const { lastDaily, tallies = {} } = scope.tx.live('usedQuota', hashedIdOf(scope.guildId, userId)) ?? {};
  return { lastDaily, tallies };
}

export function keepUsedQuota(scope: Scope, userId: string, member: Member): void {
  const { tx } = scope;
  const hashedId = hashedIdOf(scope.guildId, userId);
  const wait = tx.live('cooldown', userId);
  if (wait) tx.put('cooldown', hashedId, wait);
  // The count of rated duels is kept, but not who lost.
  for (const [id, { lastLoser, ...count }] of tx.list('rivalry')) {
    if (lastLoser && id.includes(hashedId)) tx.put('rivalry', id, { ...count, dueAt: latestEndOf(count.day) });
  }

  const today = todayOf(scope);
  const lastDaily = isCurrent(member.lastDaily, today) ? member.lastDaily : undefined;
  const tallies = roundsUsedIn(member.tallies, weekOf(today));
  const lastDay = Object.keys(tallies).length > 0 ? sundayOf(today) : lastDaily;
  if (lastDay) tx.put('usedQuota', hashedId, { lastDaily, tallies, dueAt: latestEndOf(lastDay) });
}

export function eraseUsedQuota({ tx }: Scope, hashedId: string): void {
  tx.delete('usedQuota', hashedId);
  tx.delete('cooldown', hashedId);
  for (const [id] of tx.list('rivalry')) if (id.includes(hashedId)) tx.delete('rivalry', id);
}
