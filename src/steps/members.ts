import { isCurrent } from '../game/calendar.ts';
import type { Mode } from '../game/rules.ts';
import { NO_STATS } from '../game/stats.ts';
import type { Member } from '../records/members.ts';
import { todayOf } from './guild.ts';
import type { Actor, Scope } from './scope.ts';
import { usedQuotaOf } from './used-quota.ts';

/** This also supplies the defaults for fields that an older record lacks. */
const NEW_MEMBER: Member = { name: '', longestStreak: 0, stats: NO_STATS, tallies: {} };

export async function memberOf(scope: Scope, userId: string): Promise<Member> {
  return { ...NEW_MEMBER, ...((await scope.tx.get('member', userId)) ?? usedQuotaOf(scope, userId)) };
}

export async function changeMember(
  scope: Scope,
  userId: string,
  change: (member: Member) => Partial<Member>,
): Promise<void> {
  const member = await memberOf(scope, userId);
  scope.tx.put('member', userId, { ...member, ...change(member) });
}

/** Remembers the mode that a member last played. Their first game creates their record. */
export async function notePlaying(scope: Scope, { userId, name }: Actor, mode: Mode): Promise<void> {
  const { lastMode } = await memberOf(scope, userId);
  if (lastMode !== mode) await changeMember(scope, userId, () => ({ name, lastMode: mode }));
}

export async function hasFinishedDaily(scope: Scope, userId: string): Promise<boolean> {
  return isCurrent((await memberOf(scope, userId)).lastDaily, todayOf(scope));
}

export async function hasBegunDaily(scope: Scope, userId: string): Promise<boolean> {
  const isOpen = (kind: 'round' | 'idleDaily'): boolean =>
    isCurrent(scope.tx.live(kind, userId)?.dailyOf, todayOf(scope));
  return isOpen('round') || isOpen('idleDaily') || (await hasFinishedDaily(scope, userId));
}

export const isBlocked = ({ tx }: Scope, userId: string): boolean => tx.live('block', userId) !== undefined;
