import { type Deadline, FORMAT, type Kind, type LiveKind, type Records } from '../records/index.ts';
import { type Backend, DamagedRecordError, dataOf, guildIds, pages, StoreError, withFormat } from './backend.ts';
import { refuseHalfRestored } from './backup.ts';
import { keyOf, liveKeys, META_KEY } from './keys.ts';
import { Memory } from './memory.ts';
import { upgradeLiveRecords } from './migrations/live-records.ts';
import { KeyedQueue } from './queue.ts';
import { ReadAhead } from './read-ahead.ts';
import { STALL_MS, within, withTimeLimits } from './time-limits.ts';
import { type Sources, Transaction } from './transaction.ts';
import { Writer } from './writer.ts';

/** Discord allows three seconds to answer an interaction. This leaves one second to report a failure. */
const TRANSACTION_DEADLINE_MS = 2000;

const PROBE_DEADLINE_MS = 1500;

/** Each waiting transaction holds a few kilobytes, so a flood during a stall would otherwise use up the memory. */
export const MOST_WAITING = 10_000;

export interface Plan {
  /**
   * Whether the work waits for a slow store, as a typed guess does. An interaction cannot, because it expires. At most
   * `MOST_WAITING` transactions wait in this way, and any more fail at once.
   */
  readonly canWait?: boolean;
  /** Records that the work is likely to read, which can be fetched while it waits. */
  readonly reads?: readonly (readonly [kind: Kind, id: string])[];
}

export class Store {
  readonly #queue = new KeyedQueue();
  readonly #sources: Sources;
  readonly #within: typeof within;
  #waiting = 0;

  private constructor(backend: Backend, timeLimit: typeof within) {
    this.#within = timeLimit;
    const guarded = withTimeLimits(backend);
    const memory = new Memory();
    this.#sources = { backend: guarded, memory, writer: new Writer(guarded, memory), readAhead: new ReadAhead() };
  }

  /** Loads the live records of the servers that this process serves. The simulation brings its own `timeLimit`. */
  static async open(backend: Backend, serves = (_guildId: string) => true, timeLimit = within): Promise<Store> {
    const store = new Store(backend, timeLimit);
    await refuseHalfRestored(store.#sources.backend);
    await store.#writeMeta();
    for await (const batch of guildIds(store.#sources.backend)) {
      // Loading the servers in parallel lets the requests share a round trip.
      await Promise.all(batch.filter(serves).map((guildId) => store.#loadUnlessDamaged(guildId)));
    }
    return store;
  }

  /** Opens some servers of a store whose restore has not finished, and leaves it marked as unfinished. */
  static async openWhileRestoring(backend: Backend, guildIds: Iterable<string>): Promise<Store> {
    const store = new Store(backend, within);
    for (const guildId of guildIds) await store.#load(guildId);
    return store;
  }

  /**
   * Runs `work` with exclusive access to a server's data, and resolves once everything it wrote or read is saved. The
   * server's next transaction does not wait for that save, so a burst of transactions shares a few disk syncs.
   */
  transact<T>(
    guildId: string,
    work: (tx: Transaction) => T | Promise<T>,
    { canWait = false, reads = [] }: Plan = {},
  ): Promise<T> {
    if (canWait && this.#waiting >= MOST_WAITING) return Promise.reject(new StoreError('too many guesses are waiting'));
    const { memory, writer, readAhead } = this.#sources;
    const keys = reads.map(([kind, id]) => keyOf(guildId, kind, id));
    for (const key of keys) memory.pin(key);
    const unknown = keys.filter((key) => !memory.has(key));
    readAhead.add(guildId, unknown);
    let isLate = false;
    const staged = this.#queue.run(guildId, async () => {
      try {
        readAhead.remove(guildId, unknown);
        if (isLate) throw new StoreError('it is too far behind');
        if (memory.stale.has(guildId)) await this.#load(guildId);
        const failures = writer.failures;
        const tx = new Transaction(guildId, this.#sources);
        const result = await work(tx);
        if (isLate || writer.failures !== failures) throw new StoreError('an earlier write failed');
        return { result, saved: writer.save(tx.edits) };
      } finally {
        for (const key of keys) memory.unpin(key);
      }
    });
    const done = staged.then(async ({ result, saved }) => {
      await saved;
      return result;
    });
    const timed = this.#within(canWait ? STALL_MS : TRANSACTION_DEADLINE_MS, done, () => {
      isLate = true;
    });
    if (!canWait) return timed;
    this.#waiting++;
    return timed.finally(() => this.#waiting--);
  }

  /** A live record as last saved, outside any transaction. */
  peek<K extends LiveKind>(guildId: string, kind: K, id: string): Records[K] | undefined {
    return this.#sources.memory.liveRecords(guildId, kind)?.get(id);
  }

  /** A server's live records of one kind, as last saved. */
  peekAll<K extends LiveKind>(guildId: string, kind: K): [id: string, record: Records[K]][] {
    return [...(this.#sources.memory.liveRecords(guildId, kind) ?? [])];
  }

  /** The servers that have data. */
  guildIds(): string[] {
    return this.#sources.memory.guildIds();
  }

  /** The saved deadlines that are due by `until`, earliest first. */
  deadlines(until = Number.POSITIVE_INFINITY): Deadline[] {
    return this.#sources.memory.deadlines.dueBy(until);
  }

  /** All of one server's deadlines, whether or not they are due. */
  deadlinesIn(guildId: string): Deadline[] {
    return this.#sources.memory.deadlinesIn(guildId);
  }

  hasGuild(guildId: string): boolean {
    return this.#sources.memory.hasGuild(guildId);
  }

  /** The servers whose cached records are stale and may lack a deadline. The next transaction on each reloads it. */
  staleGuildIds(): string[] {
    return [...this.#sources.memory.stale];
  }

  /** Marks all cached data as stale. Call it when another process may have written to this process's servers. */
  markCacheStale(): void {
    this.#sources.memory.markAllStale();
    this.#sources.writer.discardUnsaved(new StoreError('its data has changed under the bot'));
  }

  /** A health check, which rejects unless the database accepts a write in time. */
  probe(): Promise<void> {
    return within(PROBE_DEADLINE_MS, this.#writeMeta());
  }

  /** Writes `meta` in the current format, so that releases with an older format refuse to open the store. */
  #writeMeta(): Promise<void> {
    return this.#sources.backend.write(new Map([[META_KEY, withFormat({ probedAt: Date.now() })]]));
  }

  /** A server with a damaged live record is left stale. Each of its transactions then tries to load it, and fails. */
  async #loadUnlessDamaged(guildId: string): Promise<void> {
    try {
      await this.#load(guildId);
    } catch (error) {
      if (!(error instanceof DamagedRecordError)) throw error;
      this.#sources.memory.stale.add(guildId);
    }
  }

  async #load(guildId: string): Promise<void> {
    const { backend, memory, writer } = this.#sources;
    await writer.allSaved();
    const records = new Map<string, object>();
    let isOlder = false;
    for await (const page of pages(backend, liveKeys(guildId))) {
      for (const [key, stored] of page) records.set(key, dataOf(key, stored));
      isOlder ||= page.some(([, { format }]) => format < FORMAT);
    }
    const upgraded = isOlder ? await upgradeLiveRecords(backend, guildId, records) : undefined;
    if (upgraded) await writer.save(upgraded);
    memory.onLoaded(guildId, upgraded ?? records);
  }
}
