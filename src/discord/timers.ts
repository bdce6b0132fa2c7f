import { setTimeout as sleep } from 'node:timers/promises';

/** Measures elapsed time, unlike the wall clock that games use. The simulation supplies its own implementation. */
export interface Timers {
  /** Returns the time since an arbitrary fixed moment. It never decreases. */
  elapsedMs(): number;
  /** Resolves when `elapsedMs()` reaches the given time, or when the signal aborts. */
  sleepUntil(elapsedMs: number, signal?: AbortSignal): Promise<void>;
  /** Returns a signal that aborts after this time. */
  timeout(ms: number): AbortSignal;
  /** Runs the work repeatedly, with a pause before each run. Returns a function that stops it. */
  repeat(pauseMs: number, work: () => Promise<void>): () => void;
}

export const REAL_TIMERS: Timers = {
  elapsedMs: () => performance.now(),
  timeout: (ms) => AbortSignal.timeout(ms),

  async sleepUntil(elapsedMs, signal) {
    const ms = elapsedMs - performance.now();
    if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => {});
  },

  repeat(pauseMs, work) {
    let timer: NodeJS.Timeout | undefined = setTimeout(() => work().finally(() => timer?.refresh()), pauseMs);
    return () => {
      clearTimeout(timer);
      timer = undefined;
    };
  },
};
