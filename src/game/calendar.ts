const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;
/** The time from the start of a date in the easternmost zone to its end in the westernmost. */
const LONGEST_DAY_MS = 50 * HOUR_MS;
const KEPT_SHORT_DAYS = 30;

/** Decides which day it is in a server. A day is a count of dates since 1 January 1970, whatever their lengths. */
export interface Calendar {
  readonly timeZone: string;
  /** The day of the last time zone change. `ends` holds when that day ends, and sometimes when the next one ends. */
  readonly held?: { readonly day: number; readonly ends: readonly number[] };
  /** The latest days that a change of time zone shortened. They are left out of a streak's count. */
  readonly shortDays?: readonly number[];
  /**
   * The latest days on which the bot was connected to the server, oldest first. Any day that is missing after the first
   * is left out of a streak's count. The list begins with the server's first won daily.
   */
  readonly connectedDays?: readonly number[];
}

/** Formatters are cached because they are slow to create. The number of zones limits the cache's size. */
const formatters = new Map<string, Intl.DateTimeFormat>();

function dayIn(timeZone: string, at: number): number {
  const formatter = formatters.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone });
  formatters.set(timeZone, formatter);
  const parts = Object.fromEntries(formatter.formatToParts(at).map(({ type, value }) => [type, Number(value)]));
  return Date.UTC(parts.year ?? 0, (parts.month ?? 0) - 1, parts.day) / DAY_MS;
}

/** Finds the start of a day by binary search, because a day may be 23 or 25 hours long or have no 00:00. */
function midnightBefore(day: number, timeZone: string): number {
  let before = ((day - 1) * DAY_MS) / MINUTE_MS;
  let after = ((day + 1) * DAY_MS) / MINUTE_MS;
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (dayIn(timeZone, middle * MINUTE_MS) >= day) after = middle;
    else before = middle;
  }
  return after * MINUTE_MS;
}

/** The server's day at a given time. A stored end too far in the future came from a wrong clock, and is ignored. */
export function dayAt({ timeZone, held }: Calendar, at: number): number {
  const index = held?.ends.findIndex((end) => end > at && end <= at + LONGEST_DAY_MS) ?? -1;
  return held && index >= 0 ? held.day + index : dayIn(timeZone, at);
}

export const beginningOf = (day: number, { timeZone, held }: Calendar): number =>
  held?.ends[day - held.day - 1] ?? midnightBefore(day, timeZone);

/** Changes the time zone. Today ends once both zones have reached the next date, so the date never goes back. */
export function withZone(calendar: Calendar, timeZone: string, at: number): Calendar {
  const day = dayAt(calendar, at);
  const end = Math.max(beginningOf(day + 1, calendar), midnightBefore(day + 1, timeZone));
  // Across the date line, tomorrow may already be over in the new zone. Skipping it would break every streak, so it
  // takes the first half of the day after.
  const isNextSkipped = dayIn(timeZone, end) > day + 1;
  const ends = isNextSkipped ? [end, (end + midnightBefore(day + 3, timeZone)) / 2] : [end];
  const shortened = ends.flatMap((start, index) =>
    start > midnightBefore(day + 1 + index, timeZone) ? day + 1 + index : [],
  );
  const shortDays = [...(calendar.shortDays ?? []).filter((earlier) => earlier <= day), ...shortened];
  return { timeZone, held: { day, ends }, shortDays: shortDays.slice(-KEPT_SHORT_DAYS) };
}

/** The latest time at which a day can end, in any time zone. */
export const latestEndOf = (day: number): number => (day + 1) * DAY_MS + 12 * HOUR_MS;

/**
 * Whether a stored day has yet to end. Tomorrow counts, so that a clock which steps back over midnight repeats nothing.
 * A later day was written by a clock that was far ahead, and must not lock anyone out.
 */
export const isCurrent = (stored: number | undefined, today: number): boolean =>
  stored === today || stored === today + 1;

/** The start of the day in UTC. */
export const dateOf = (day: number): Date => new Date(day * DAY_MS);

/** Monday is 0. Day 0 was a Thursday. */
export const weekdayOf = (day: number): number => (day + 3) % 7;

/** Weeks start on Monday. */
export const weekOf = (day: number): number => Math.floor((day + 3) / 7);

export const sundayOf = (day: number): number => day + 6 - weekdayOf(day);

/** The date of a week's Monday, such as 2026-12-21. */
export function mondayDateOf(week: number): string {
  const monday = dateOf(week * 7 - 3);
  return monday.toISOString().slice(0, 10);
}
