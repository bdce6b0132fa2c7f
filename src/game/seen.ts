const KEPT_IDS = 12;

/**
 * The id of the event that began a game, and then those of the last messages that it read. Discord may repeat a
 * message, or deliver it behind any number of newer ones.
 */
export type Seen = readonly string[];

/** Discord's ids are decimal numbers that grow with time. */
export const isOlderId = (id: string, other: string): boolean =>
  id.length === other.length ? id < other : id.length < other.length;

export const hasSeen = (seen: Seen, id: string): boolean => seen.includes(id) || isOlderId(id, seen[0] ?? '');

export const withSeen = ([first = '0', ...read]: Seen, id: string): Seen => [first, ...[...read, id].slice(-KEPT_IDS)];
