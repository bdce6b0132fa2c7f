import { type Backend, StoreError } from './backend.ts';

/** How long a call waits for a slow database. Callers that cannot wait this long set a shorter deadline. */
export const STALL_MS = 15_000;

/** Rejects after `ms`, without stopping the work. */
export function within<T>(ms: number, work: Promise<T>, onLate?: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      onLate?.();
      reject(new StoreError(`it gave no answer within ${ms} ms`));
    }, ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export type TimedBackend = Pick<Backend, 'get' | 'getMany' | 'write' | 'page' | 'guildIdsIn'>;

/**
 * Gives every call a deadline, and refuses new calls while one is overdue. This keeps calls from piling up behind a
 * frozen database, and prevents reads until a write that timed out has either succeeded or failed.
 */
export function withTimeLimits(backend: Backend, limitMs = STALL_MS): TimedBackend {
  const overdue = new Set<Promise<unknown>>();

  async function call<T>(start: () => Promise<T>): Promise<T> {
    if (overdue.size > 0) throw new StoreError('it has stopped answering');
    const work: Promise<T> = start().finally(() => overdue.delete(work));
    try {
      return await within(limitMs, work, () => overdue.add(work));
    } catch (error) {
      throw StoreError.from(error);
    }
  }

  return {
    get: (key) => call(() => backend.get(key)),
    getMany: (keys) => call(() => backend.getMany(keys)),
    write: (changes) => call(() => backend.write(changes)),
    page: (span, limit) => call(() => backend.page(span, limit)),
    guildIdsIn: (span, limit) => call(() => backend.guildIdsIn(span, limit)),
  };
}
