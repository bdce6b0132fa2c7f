import type { Calendar } from './calendar.ts';
import { isStreakAlive } from './streaks.ts';

const KEPT_FINISHERS = 20;
/** The digest needs yesterday, and the day before for the streak. Today's results may arrive before it is made. */
const KEPT_DAYS = 3;

export interface Finisher {
  readonly userId: string;
  readonly guesses: number;
}

/** How a whole server did at one day's daily. */
export interface DayResult {
  readonly day: number;
  readonly played: number;
  /** The winners with the fewest guesses. In a tie, the earlier one comes first. */
  readonly finishers: readonly Finisher[];
  /** The server's streak if somebody won on this day, and otherwise 0. */
  readonly streak: number;
}

export const resultOn = (days: readonly DayResult[], day: number): DayResult =>
  days.find((result) => result.day === day) ?? { day, played: 0, finishers: [], streak: 0 };

/** The server's streak as a day begins. */
export function streakBefore(days: readonly DayResult[], day: number, calendar: Calendar): number {
  const lastWon = days.findLast((result) => result.streak > 0 && result.day < day);
  return lastWon && isStreakAlive(lastWon.day, day, calendar) ? lastWon.streak : 0;
}

/** Counts one finished daily, with a finisher if it was won. A late win also updates the streak of later days. */
export function withDaily(
  days: readonly DayResult[],
  day: number,
  calendar: Calendar,
  finisher?: Finisher,
): DayResult[] {
  const before = resultOn(days, day);
  const finishers = finisher
    ? [...before.finishers.filter(({ userId }) => userId !== finisher.userId), finisher]
    : before.finishers;
  const result = {
    day,
    played: before.played + 1,
    finishers: finishers.toSorted((a, b) => a.guesses - b.guesses).slice(0, KEPT_FINISHERS),
    streak: before.streak || (finisher ? streakBefore(days, day, calendar) + 1 : 0),
  };
  const all = [...days.filter((other) => other.day < day), result];
  for (const next of days.filter((other) => other.day > day)) {
    all.push({ ...next, streak: next.streak && streakBefore(all, next.day, calendar) + 1 });
  }
  // The streak may go on from a day that is older than those which are kept in full.
  const lastWon = all.slice(0, -KEPT_DAYS).findLast(({ streak }) => streak > 0);
  return [...(lastWon ? [{ ...lastWon, finishers: [] }] : []), ...all.slice(-KEPT_DAYS)];
}
