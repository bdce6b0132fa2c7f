import { setTimeout as sleep } from 'node:timers/promises';

/** At most `limit` uses in any `spanMs`, granted in the order asked. Times are `performance.now()`. */
export class Allowance {
  readonly #limit: number;
  readonly #spanMs: number;
  readonly #uses: number[] = [];
  #pausedUntil = 0;

  constructor(limit: number, spanMs: number) {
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
    const at = Math.max(performance.now(), this.readyAt);
    if (this.#uses.push(at) > this.#limit) this.#uses.shift();
    return at;
  }

  pause(ms: number): void {
    this.#pausedUntil = performance.now() + ms;
  }
}

export async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  const ms = time - performance.now();
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => {});
}
