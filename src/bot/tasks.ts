import { isDamagedRecord, isStoreError } from '../actions/run.ts';
import type { Connection } from '../discord/gateway/connection.ts';
import type { Monitor } from '../discord/monitor.ts';
import type { Text } from '../text/index.ts';

/** What the log says when work fails because of a bug. */
export const UNHANDLED_ERROR = 'An event could not be handled';

/** Tells a member that their move failed, in a sentence that is picked from their language. */
export type TellMember = (sentence: (text: Text) => string) => Promise<void>;

/** Catches the errors of all work that an event or a tick of the scheduler starts. */
export class Tasks {
  readonly #monitor: Monitor;
  readonly #connection: Connection;
  readonly #running = new Set<Promise<void>>();

  constructor(monitor: Monitor, connection: Connection) {
    this.#monitor = monitor;
    this.#connection = connection;
  }

  /** Resolves when the work ends, and never rejects. A failure is logged, and the member is told through `tell`. */
  run(work: Promise<unknown>, guildId?: string, tell?: TellMember): Promise<void> {
    const onFailure = async (error: unknown): Promise<void> => {
      const isOutage = isStoreError(error);
      if (isOutage && guildId) this.#connection.noteStoreFailure(guildId);
      this.#monitor.count('errors', isOutage ? 'store' : 'other');
      if (isDamagedRecord(error)) this.#monitor.warn(error.message);
      else this.#monitor.warn(isOutage ? 'The store failed' : UNHANDLED_ERROR, error);
      const telling = tell?.(({ notes }) => (isOutage ? notes.storeDown : notes.bug));
      await telling?.catch((second) => this.#monitor.warn('A member could not be told of a failure', second));
    };
    const task: Promise<void> = work.catch(onFailure).then(() => void this.#running.delete(task));
    this.#running.add(task);
    return task;
  }

  /** Resolves once no work is running. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
