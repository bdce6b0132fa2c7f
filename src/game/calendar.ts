const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** An instant, and the time zone that the server kept then. */
export interface Moment {
  readonly at: number;
  readonly zone: string;
}

/** A formatter is slow to make, and there are only so many zones. */
const formatters = new Map<string, Intl.DateTimeFormat>();

/** The local calendar day, counted from 1 January 1970. Counting dates, not hours, makes daylight saving moot. */
export function dayOf({ at, zone }: Moment): number {
  const formatter = formatters.get(zone) ?? new Intl.DateTimeFormat('en-US', { timeZone: zone });
  formatters.set(zone, formatter);
  const parts = Object.fromEntries(formatter.formatToParts(at).map(({ type, value }) => [type, Number(value)]));
  return Date.UTC(parts.year ?? 0, (parts.month ?? 0) - 1, parts.day) / DAY_MS;
}

/** When the next local day begins. It is searched for, as a day may be 23 or 25 hours long or lack a 00:00. */
export function nextMidnight(moment: Moment): number {
  const today = dayOf(moment);
  let before = Math.floor(moment.at / MINUTE_MS);
  let after = before + (2 * DAY_MS) / MINUTE_MS;
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (dayOf({ ...moment, at: middle * MINUTE_MS }) > today) after = middle;
    else before = middle;
  }
  return after * MINUTE_MS;
}

/** Midnight UTC of a day from `dayOf`. */
export const dateOf = (day: number): Date => new Date(day * DAY_MS);

/** Monday is 0. Day 0 was a Thursday. */
export const weekdayOf = (day: number): number => (day + 3) % 7;

/** Weeks start on Monday. */
export const weekOfDay = (day: number): number => Math.floor((day + 3) / 7);

export const weekOf = (moment: Moment): number => weekOfDay(dayOf(moment));

/** The midnights between two moments, by the zone that sees fewer: a change of zone grants no day and breaks no streak. */
export function daysBetween(earlier: Moment, later: Moment): number {
  const zones = [...new Set([earlier.zone, later.zone])];
  return Math.min(...zones.map((zone) => dayOf({ at: later.at, zone }) - dayOf({ at: earlier.at, zone })));
}

/** A later date is not the same day: it was written by a clock that was wrong, and must lock nobody out. */
export const isSameDay = (stored: Moment, now: Moment): boolean => daysBetween(stored, now) === 0;

/** The latest day that has begun anywhere on Earth. */
export const latestDayAt = (at: number): number => dayOf({ at, zone: 'Pacific/Kiritimati' });
