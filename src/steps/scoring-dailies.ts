import { weekOf } from '../game/calendar.ts';
import { isStreakAlive } from '../game/streaks.ts';
import type { RoundEnded } from '../records/news.ts';
import { plus, rank, saveTally, streakOf, tallyOf, weeklyTallyOf } from './boards.ts';
import { countDaily } from './events/dailies.ts';
import { noteConnectedDay, recheckDigest } from './events/midnight.ts';
import { guildOf, todayOf } from './guild.ts';
import { changeMember } from './members.ts';
import type { Scope } from './scope.ts';

type DailyResult = Pick<RoundEnded, 'streak' | 'mustWin' | 'place' | 'week' | 'notCounted'>;

/** Scores the daily of a given day. `guesses` is the number that it took to win, and is undefined for a loss. */
export async function scoreDaily(scope: Scope, userId: string, day: number, guesses?: number): Promise<DailyResult> {
  noteConnectedDay(scope, guesses ? day : undefined);
  recheckDigest(scope);
  await countDaily(scope, day, guesses ? { userId, guesses } : undefined);
  await changeMember(scope, userId, () => ({ lastDaily: day }));
  if (!guesses) return scoreLoss(scope, userId);
  return { ...(await extendStreak(scope, userId, day)), ...(await addToWeek(scope, userId, day, guesses)) };
}

async function scoreLoss(scope: Scope, userId: string): Promise<DailyResult> {
  const { days, mustWin } = await streakOf(scope, userId);
  if (days === 0) {
    await saveTally(scope, userId, 'daily', { score: 0, rounds: 0 });
    await rank(scope, 'daily', { userId, score: 0 });
  }
  return { streak: days, mustWin };
}

async function extendStreak(scope: Scope, userId: string, wonOn: number): Promise<DailyResult> {
  const guild = guildOf(scope);
  const before = await tallyOf(scope, userId, 'daily');
  const streak = plus(isStreakAlive(before?.wonOn, wonOn, guild) ? before : undefined, 1);
  await saveTally(scope, userId, 'daily', { ...streak, wonOn });
  await changeMember(scope, userId, ({ longestStreak }) => ({ longestStreak: Math.max(longestStreak, streak.score) }));
  const place = await rank(scope, 'daily', { userId, score: streak.score, wonOn });
  // A daily that was finished days late has already dropped off the board.
  return { streak: streak.score, place: isStreakAlive(wonOn, todayOf(scope), guild) ? place : undefined };
}

async function addToWeek(scope: Scope, userId: string, day: number, guesses: number): Promise<DailyResult> {
  if (weekOf(day) < weekOf(todayOf(scope))) return { notCounted: 'last-week' };
  const before = await weeklyTallyOf(scope, userId, 'daily-week');
  const week = { ...plus(before, 1), guesses: (before.guesses ?? 0) + guesses };
  await saveTally(scope, userId, 'daily-week', week);
  await rank(scope, 'daily-week', { userId, score: week.score, guesses: week.guesses });
  return { week };
}
