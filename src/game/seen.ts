const KEPT_IDS = 12;

/**
 * The id of the event that began a game, followed by the ids of the last messages that the game handled. They are kept
 * because Discord may deliver a message twice, or after any number of newer messages.
 */
export type Seen = readonly string[];

/** Discord's ids are decimal numbers that grow with time. */
export const isOlderId = (id: string, other: string): boolean =>
  id.length === other.length ? id < other : id.length < other.length;

export const hasSeen = (seen: Seen, id: string): boolean => seen.includes(id) || isOlderId(id, seen[0] ?? '');

export const withSeen = ([first = '0', ...read]: Seen, id: string): Seen => [first, ...[...read, id].slice(-KEPT_IDS)];
