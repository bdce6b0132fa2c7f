import { LRUCache } from 'lru-cache';

const REMEMBERED_KEYS = 10_000;

/** Allows something so many times in any span of time, for each key. It is kept in memory, so a restart clears it. */
export class Allowance {
  readonly #uses = new LRUCache<string, number[]>({ max: REMEMBERED_KEYS });
  readonly #limit: { readonly times: number; readonly spanMs: number };

  constructor(times: number, spanMs: number) {
    this.#limit = { times, spanMs };
  }

  /** Counts a use. If none is left, it counts nothing, and returns when the next one is allowed. */
  take(key: string, now: number): 'taken' | { readonly nextAt: number } {
    const { times, spanMs } = this.#limit;
    // The difference is negative if the clock has been put back.
    const recent = (this.#uses.get(key) ?? []).filter((at) => Math.abs(now - at) < spanMs);
    if (recent.length >= times) return { nextAt: Math.min(...recent) + spanMs };
    this.#uses.set(key, [...recent, now]);
    return 'taken';
  }

  giveBack(key: string): void {
    this.#uses.get(key)?.pop();
  }
}
