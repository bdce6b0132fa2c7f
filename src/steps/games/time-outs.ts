import { isCurrent } from '../../game/calendar.ts';
import { isOlderId } from '../../game/seen.ts';
import type { OpenRound, PausedDaily, TimedOut } from '../../records/games.ts';
import { endOfToday, todayOf } from '../guild.ts';
import { changeMember, memberOf } from '../members.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import { fairDeadline, hasIdledOut } from './deadlines.ts';

export const TIMED_OUT_NOTE_MS = 600_000;

/** Closes the member's round if its time has run out, so that no move depends on when the tick comes. */
export async function timeOutRound(scope: Scope, userId: string): Promise<void> {
  await checkPausedDaily(scope, userId);
  const round = scope.tx.live('round', userId);
  if (round && hasIdledOut(scope, round, scope.deps.roundTimeoutMs)) await closeIdleRound(scope, userId, round);
}

/** Closes a round that has run out, or puts its deadline right. Resolves to whether it was closed. */
export async function checkRoundDeadline(scope: Scope, userId: string): Promise<boolean> {
  const round = scope.tx.live('round', userId);
  if (!round) return false;
  if (hasIdledOut(scope, round, scope.deps.roundTimeoutMs)) {
    await closeIdleRound(scope, userId, round);
    return true;
  }
  const dueAt = fairDeadline(scope, round, scope.deps.roundTimeoutMs);
  scope.tx.putIfChanged('round', userId, round, { ...round, dueAt });
  return false;
}

/** Today's daily is put aside. Any other round is lost, in silence. */
export async function closeIdleRound(scope: Scope, userId: string, idle: OpenRound): Promise<void> {
  const { tx, now } = scope;
  const { dailyOf, channelId } = idle;
  tx.delete('round', userId);
  if (dailyOf && dailyOf >= todayOf(scope)) return pauseDaily(scope, userId, { ...idle, dailyOf });
  const { round } = await scoreRound(scope, userId, idle, 'timed-out');
  tx.put('timeout', userId, { channelId, round, dueAt: now + TIMED_OUT_NOTE_MS });
}

function pauseDaily(scope: Scope, userId: string, daily: PausedDaily): void {
  scope.tx.putIfChanged('aside', userId, scope.tx.live('aside', userId), { ...daily, dueAt: endOfToday(scope) });
}

/** A daily that is still put aside when its day ends is lost. Resolves to whether it is gone. */
export async function checkPausedDaily(scope: Scope, userId: string): Promise<boolean> {
  const daily = scope.tx.live('aside', userId);
  if (!daily) return false;
  const today = todayOf(scope);
  const stays = isCurrent(daily.dailyOf, today);
  if (stays) pauseDaily(scope, userId, daily);
  else scope.tx.delete('aside', userId);
  // One of a day that is yet to come began under a wrong clock, and costs no streak.
  if (daily.dailyOf < today) await losePausedDaily(scope, userId, daily);
  return !stays;
}

/** It was left before any round that began since, so that one keeps its recap. */
async function losePausedDaily(scope: Scope, userId: string, daily: PausedDaily): Promise<void> {
  const { lastRound } = await memberOf(scope, userId);
  await scoreRound(scope, userId, daily, 'timed-out');
  if (lastRound && isOlderId(daily.id, lastRound.id)) await changeMember(scope, userId, () => ({ lastRound }));
}

/** The member's round that has timed out, while they have yet to be told of it. */
export function timedOutOf({ tx, now }: Scope, userId: string): TimedOut | undefined {
  const timedOut = tx.live('timeout', userId);
  return timedOut && timedOut.dueAt > now ? timedOut : undefined;
}

/** Tells a member's first number here that their round has timed out, or that their daily is put aside. */
export function answerLateNumber(scope: Scope, { userId, channelId }: Actor): Outcome | undefined {
  const { tx } = scope;
  const timedOut = timedOutOf(scope, userId);
  if (timedOut?.channelId === channelId) {
    tx.delete('timeout', userId);
    return { kind: 'round-timed-out', round: timedOut.round };
  }
  const daily = tx.live('aside', userId);
  if (daily?.channelId !== channelId || daily.wasTold) return undefined;
  tx.put('aside', userId, { ...daily, wasTold: true });
  return { kind: 'daily-aside' };
}
