import { weekdayOf } from './calendar.ts';
import { PRESETS, type Rules } from './rules.ts';

const SATURDAY = 5;

/** The same for everyone on one day. On a weekday it holds exactly as many numbers as halving can tell apart. */
export function dailyRules(day: number): Rules {
  if (weekdayOf(day) >= SATURDAY) return { ...PRESETS.liar, mode: 'daily', guessLimit: 11 };
  // Stepping by a number that shares no factor with 499 gives a new start each day for 499 days.
  const low = 1 + ((day * 307) % 499);
  const guessLimit = 7 + (low % 3);
  return { mode: 'daily', range: { low, high: low + 2 ** guessLimit - 2 }, guessLimit };
}

/** A streak lives through the day after its last win. One won far in the future came from a wrong clock. */
export const isStreakAlive = (wonOn: number | undefined, today: number): boolean =>
  wonOn !== undefined && Math.abs(today - wonOn) <= 1;
