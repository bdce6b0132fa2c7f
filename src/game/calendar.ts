const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;
/** From a date's beginning in the easternmost zone to its end in the westernmost. */
const LONGEST_DAY_MS = 50 * HOUR_MS;

/** Which day it is in a server. Days are counted from 1 January 1970, which makes daylight saving moot. */
export interface Calendar {
  readonly timeZone: string;
  /** The day in which the zone last changed, and when it ends. A second end is the next day's. */
  readonly held?: { readonly day: number; readonly ends: readonly number[] };
}

/** A formatter is slow to make, and there are only so many zones. */
const formatters = new Map<string, Intl.DateTimeFormat>();

function dayIn(timeZone: string, at: number): number {
  const formatter = formatters.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone });
  formatters.set(timeZone, formatter);
  const parts = Object.fromEntries(formatter.formatToParts(at).map(({ type, value }) => [type, Number(value)]));
  return Date.UTC(parts.year ?? 0, (parts.month ?? 0) - 1, parts.day) / DAY_MS;
}

/** It is searched for, as a day may be 23 or 25 hours long or lack a 00:00. */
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

/** An end that is further off than any day is long came from a clock that was wrong. */
export function dayAt({ timeZone, held }: Calendar, at: number): number {
  const index = held?.ends.findIndex((end) => end > at && end <= at + LONGEST_DAY_MS) ?? -1;
  return held && index >= 0 ? held.day + index : dayIn(timeZone, at);
}

export const beginningOf = (day: number, { timeZone, held }: Calendar): number =>
  held?.ends[day - held.day - 1] ?? midnightBefore(day, timeZone);

/** The day in progress ends once both zones have reached the next date, so the date never goes back. */
export function withZone(calendar: Calendar, timeZone: string, at: number): Calendar {
  const day = dayAt(calendar, at);
  const end = Math.max(beginningOf(day + 1, calendar), midnightBefore(day + 1, timeZone));
  // Across the date line the next date may be over already, which would break every streak. It gets half of the one after.
  const isNextSkipped = dayIn(timeZone, end) > day + 1;
  const ends = isNextSkipped ? [end, (end + midnightBefore(day + 3, timeZone)) / 2] : [end];
  return { timeZone, held: { day, ends } };
}

/** No change of zone makes a day last beyond this. */
export const latestEndOf = (day: number): number => (day + 1) * DAY_MS + 12 * HOUR_MS;

/**
 * Whether a stored day has yet to end. Tomorrow counts, so that a clock which steps back over midnight repeats nothing.
 * A later day was written by a clock that was far ahead, and must not lock anyone out.
 */
export const isCurrent = (stored: number | undefined, today: number): boolean =>
  stored === today || stored === today + 1;

/** Its midnight in UTC. */
export const dateOf = (day: number): Date => new Date(day * DAY_MS);

/** Monday is 0. Day 0 was a Thursday. */
export const weekdayOf = (day: number): number => (day + 3) % 7;

/** Weeks start on Monday. */
export const weekOf = (day: number): number => Math.floor((day + 3) / 7);

export const sundayOf = (day: number): number => day + 6 - weekdayOf(day);
