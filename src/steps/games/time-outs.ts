import { isCurrent } from '../../game/calendar.ts';
import { isOlderId } from '../../game/seen.ts';
import type { IdleDaily, OpenRound, TimedOut } from '../../records/games.ts';
import { endOfToday, todayOf } from '../guild.ts';
import { changeMember, memberOf } from '../members.ts';
import type { Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import { fairDeadline, hasTimedOut } from './deadlines.ts';

export const TIMED_OUT_NOTE_MS = 600_000;

/** Closes the member's round if its time is up, so that the result of a move does not depend on the scheduler. */
export async function timeOutRound(scope: Scope, userId: string): Promise<void> {
  await checkIdleDaily(scope, userId);
  const round = scope.tx.live('round', userId);
  if (round && hasTimedOut(scope, round, scope.deps.roundTimeoutMs)) await closeIdleRound(scope, userId, round);
}

/** Closes a round whose time is up, or else corrects its deadline. Resolves to whether the round was closed. */
export async function checkRoundDeadline(scope: Scope, userId: string): Promise<boolean> {
  const round = scope.tx.live('round', userId);
  if (!round) return false;
  if (hasTimedOut(scope, round, scope.deps.roundTimeoutMs)) {
    await closeIdleRound(scope, userId, round);
    return true;
  }
  const dueAt = fairDeadline(scope, round, scope.deps.roundTimeoutMs);
  scope.tx.putIfChanged('round', userId, round, { ...round, dueAt });
  return false;
}

/**
 * Keeps the round as an idle daily if it is today's daily. Any other round is scored as a loss, and nothing is posted.
 */
export async function closeIdleRound(scope: Scope, userId: string, idle: OpenRound): Promise<void> {
  const { tx, now } = scope;
  const { dailyOf, channelId } = idle;
  tx.delete('round', userId);
  if (dailyOf && dailyOf >= todayOf(scope)) return keepIdleDaily(scope, userId, { ...idle, dailyOf });
  const { round } = await scoreRound(scope, userId, idle, 'timed-out');
  tx.put('timedOut', userId, { channelId, round, dueAt: now + TIMED_OUT_NOTE_MS });
}

function keepIdleDaily(scope: Scope, userId: string, daily: IdleDaily): void {
  scope.tx.putIfChanged('idleDaily', userId, scope.tx.live('idleDaily', userId), {
    ...daily,
    dueAt: endOfToday(scope),
  });
}

/** A daily that is still idle when its day ends is lost. Resolves to whether the daily was removed. */
export async function checkIdleDaily(scope: Scope, userId: string): Promise<boolean> {
  const daily = scope.tx.live('idleDaily', userId);
  if (!daily) return false;
  const today = todayOf(scope);
  const stays = isCurrent(daily.dailyOf, today);
  if (stays) keepIdleDaily(scope, userId, daily);
  else scope.tx.delete('idleDaily', userId);
  // A daily that is dated in the future was started under a wrong clock, so it is removed without being scored.
  if (daily.dailyOf < today) await loseIdleDaily(scope, userId, daily);
  return !stays;
}

/** Scores an idle daily as a loss. A newer `lastRound` is kept, so that the member can still see its recap. */
async function loseIdleDaily(scope: Scope, userId: string, daily: IdleDaily): Promise<void> {
  const { lastRound } = await memberOf(scope, userId);
  await scoreRound(scope, userId, daily, 'timed-out');
  if (lastRound && isOlderId(daily.id, lastRound.id)) await changeMember(scope, userId, () => ({ lastRound }));
}

/** Returns the member's recently timed-out round, if they have not been told about it yet. */
export function timedOutOf({ tx, now }: Scope, userId: string): TimedOut | undefined {
  const timedOut = tx.live('timedOut', userId);
  return timedOut && timedOut.dueAt > now ? timedOut : undefined;
}
