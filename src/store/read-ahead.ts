/** A larger read would block other database calls for too long. */
const READ_AT_ONCE = 2000;

/**
 * The keys that a server's queued transactions will read. These transactions run one at a time, so the first cache miss
 * fetches all the keys together to save round trips.
 */
export class ReadAhead {
  readonly #wanted = new Map<string, Set<string>>();

  add(guildId: string, keys: readonly string[]): void {
    if (keys.length === 0) return;
    const wanted = this.#wanted.get(guildId) ?? new Set();
    for (const key of keys) wanted.add(key);
    this.#wanted.set(guildId, wanted);
  }

  remove(guildId: string, keys: readonly string[]): void {
    const wanted = this.#wanted.get(guildId);
    for (const key of keys) wanted?.delete(key);
    if (wanted?.size === 0) this.#wanted.delete(guildId);
  }

  /** Removes and returns the keys that have waited longest. */
  take(guildId: string): string[] {
    const keys: string[] = [];
    for (const key of this.#wanted.get(guildId) ?? []) if (keys.push(key) === READ_AT_ONCE) break;
    this.remove(guildId, keys);
    return keys;
  }
}
