import { LRUCache } from 'lru-cache';

const REMEMBERED_KEYS = 10_000;

/** Allows something once in a span of time for each key. It is kept in memory, so a restart clears it. */
export class Cooldowns {
  readonly #takenAt = new LRUCache<string, number>({ max: REMEMBERED_KEYS });
  readonly #spanMs: number;
  readonly #now: () => number;

  constructor(spanMs: number, now: () => number) {
    this.#spanMs = spanMs;
    this.#now = now;
  }

  /** Returns whether it is allowed now, and if so starts the next cooldown. */
  take(key: string): boolean {
    const takenAt = this.#takenAt.get(key);
    // The difference is negative if the clock has been put back.
    if (takenAt !== undefined && Math.abs(this.#now() - takenAt) < this.#spanMs) return false;
    this.#takenAt.set(key, this.#now());
    return true;
  }
}
