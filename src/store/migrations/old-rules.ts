// The rules that migrations need, as they stood when the old formats were written. They are copies on purpose: if
// migrations used today's rules, changing a rule would change what an old store or backup becomes. Do not update them.

import { createHash } from 'node:crypto';

const DAY_MS = 86_400_000;

export const RATED_DUELS_A_DAY = 3;

export const hintFor = (miss: number, secret: number): string => (miss > secret ? 'high' : 'low');

/** Formatters are cached because they are slow to create, and every old record may need one. */
const formatters = new Map<string, Intl.DateTimeFormat>();

/** The date in a time zone, as a count of days since 1 January 1970. */
export function dayIn(timeZone: string, at: number): number {
  const formatter = formatters.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone });
  formatters.set(timeZone, formatter);
  const [month = 0, date = 0, year = 0] = formatter.format(at).split('/').map(Number);
  return Date.UTC(year, month - 1, date) / DAY_MS;
}

/** The latest time at which a day can end, in any time zone. */
export const latestEndOf = (day: number): number => (day + 1.5) * DAY_MS;

/** The id under which format 4 counts two members' rated duels. */
export const rivalryIdOf = (guildId: string, players: readonly string[]): string =>
  players
    .map((userId) => createHash('sha256').update(`${guildId}:${userId}`).digest('hex').slice(0, 32))
    .sort()
    .join(':');
