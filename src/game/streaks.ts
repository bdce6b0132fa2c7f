// A streak ends after two days in a row without a win. Days on which members had no fair chance are left out of that
// count.

import type { Calendar } from './calendar.ts';

const DAYS_THAT_END_A_STREAK = 2;
/** A streak looks back two counted days. The rest leaves room for days that a change of time zone shortened. */
const KEPT_CONNECTED_DAYS = 14;

/** Which daily a member must win, because their streak has had one day without a win. */
export type MustWin = 'today' | 'next';

function isCounted(day: number, { shortDays = [], connectedDays = [] }: Calendar): boolean {
  const [firstKnown = day] = connectedDays;
  return !shortDays.includes(day) && (day <= firstKnown || connectedDays.includes(day));
}

/** How a streak stands as a day begins. It is `at-stake` after one day without a win. */
export function streakStateOn(
  day: number,
  wonOn: number | undefined,
  calendar: Calendar,
): 'safe' | 'at-stake' | 'over' {
  // A win that is dated after tomorrow came from a wrong clock.
  if (wonOn === undefined || wonOn > day + 1) return 'over';
  let missed = 0;
  for (let past = wonOn + 1; past < day && missed < DAYS_THAT_END_A_STREAK; past++)
    if (isCounted(past, calendar)) missed++;
  if (missed === 0) return 'safe';
  return missed < DAYS_THAT_END_A_STREAK ? 'at-stake' : 'over';
}

export const isStreakAlive = (wonOn: number | undefined, day: number, calendar: Calendar): boolean =>
  streakStateOn(day, wonOn, calendar) !== 'over';

/**
 * Adds today to the connected days. Later days came from a wrong clock, and would push the true ones out of the list.
 */
export const withConnectedDay = (connectedDays: readonly number[], today: number): number[] =>
  [...connectedDays.filter((day) => day < today), today].slice(-KEPT_CONNECTED_DAYS);
