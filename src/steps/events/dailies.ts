import { type DayResult, type Finisher, resultOn, streakBefore, withDaily } from '../../game/daily-results.ts';
import { SOLE_ID } from '../../records/index.ts';
import { guildOf, todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';

/** Days after tomorrow were written by a wrong clock, and are dropped. */
async function daysOf(scope: Scope): Promise<readonly DayResult[]> {
  const { days = [] } = (await scope.tx.get('dailies', SOLE_ID)) ?? {};
  return days.filter(({ day }) => day <= todayOf(scope) + 1).toSorted((a, b) => a.day - b.day);
}

export async function countDaily(scope: Scope, day: number, finisher?: Finisher): Promise<void> {
  scope.tx.put('dailies', SOLE_ID, { days: withDaily(await daysOf(scope), day, guildOf(scope), finisher) });
}

/** A daily that is still open or idle counts as played. */
export async function dayResultOf(scope: Scope, day: number): Promise<DayResult> {
  const days = await daysOf(scope);
  const result = resultOn(days, day);
  const rounds = [...scope.tx.list('round'), ...scope.tx.list('idleDaily')];
  const unfinished = rounds.filter(([, { dailyOf }]) => dailyOf === day);
  return { ...result, played: result.played + unfinished.length, streak: streakBefore(days, day + 1, guildOf(scope)) };
}

export async function removeFromDailies(scope: Scope, userId: string): Promise<void> {
  const { days = [] } = (await scope.tx.get('dailies', SOLE_ID)) ?? {};
  const isOther = (finisher: Finisher): boolean => finisher.userId !== userId;
  if (days.every(({ finishers }) => finishers.every(isOther))) return;
  scope.tx.put('dailies', SOLE_ID, {
    days: days.map((result) => ({ ...result, finishers: result.finishers.filter(isOther) })),
  });
}
