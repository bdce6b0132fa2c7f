import { weekdayOf } from './calendar.ts';
import { PRESETS, type Rules } from './rules.ts';

const SATURDAY = 5;

/** Everyone gets the same rules on a given day. A weekday's range is the largest that binary search always wins. */
export function dailyRules(day: number): Rules {
  if (weekdayOf(day) >= SATURDAY) return { ...PRESETS.liar, mode: 'daily', guessLimit: 11 };
  // Stepping by a number that shares no factor with 499 gives a new start each day for 499 days.
  const low = 1 + ((day * 307) % 499);
  const guessLimit = 7 + (low % 3);
  return { mode: 'daily', range: { low, high: low + 2 ** guessLimit - 2 }, guessLimit };
}
