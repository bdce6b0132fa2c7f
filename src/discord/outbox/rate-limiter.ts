import type { Timers } from '../timers.ts';

/** Allows at most `limit` uses in any `spanMs`, first come, first served. Times come from `Timers.elapsedMs`. */
export class RateLimiter {
  readonly #timers: Timers;
  readonly #limit: number;
  readonly #spanMs: number;
  readonly #uses: number[] = [];
  #pausedUntil = 0;

  constructor(limit: number, spanMs: number, timers: Timers) {
    this.#timers = timers;
    this.#limit = limit;
    this.#spanMs = spanMs;
  }

  get meanGapMs(): number {
    return this.#spanMs / this.#limit;
  }

  /** When the next use is allowed, which may be in the past. */
  get readyAt(): number {
    const oldest = this.#uses.at(-this.#limit);
    return Math.max(this.#pausedUntil, oldest === undefined ? 0 : oldest + this.#spanMs);
  }

  /** Books the next use and returns its time. */
  book(): number {
    const at = Math.max(this.#timers.elapsedMs(), this.readyAt);
    if (this.#uses.push(at) > this.#limit) this.#uses.shift();
    return at;
  }

  pause(ms: number): void {
    this.#pausedUntil = this.#timers.elapsedMs() + ms;
  }
}
