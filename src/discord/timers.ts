import { setTimeout as sleep } from 'node:timers/promises';

/** The passing of real time, as against the wall clock that games go by. The simulation brings its own. */
export interface Timers {
  /** Since some fixed moment. It never goes back. */
  elapsedMs(): number;
  /** Until `elapsedMs` is this, or the signal aborts. */
  sleepUntil(elapsedMs: number, signal?: AbortSignal): Promise<void>;
  /** Does the work again and again, with a pause before each time. Returns the way to stop. */
  repeat(pauseMs: number, work: () => Promise<void>): () => void;
}

export const REAL_TIMERS: Timers = {
  elapsedMs: () => performance.now(),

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
