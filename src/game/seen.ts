const KEPT_IDS = 12;

/**
 * The messages that a game has read. Discord may repeat or reorder them, so the newest ids are kept one by one, and
 * everything up to the oldest of those counts as read. A game starts with the id of the event that started it.
 */
export type Seen = readonly string[];

/** Discord's ids are decimal numbers that grow with time. */
const byAge = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : Number(a > b));

export const isOlderId = (id: string, other: string): boolean => byAge(id, other) < 0;

export const hasSeen = (seen: Seen, id: string): boolean => seen.includes(id) || isOlderId(id, seen[0] ?? '');

export const withSeen = (seen: Seen, id: string): Seen => [...seen, id].sort(byAge).slice(-KEPT_IDS);
