import { ALL_GUILDS, addressOf, guildIdOf, guildSpan, META_KEY, type Span } from './keys.ts';
import { MIGRATIONS, migrated } from './migrations.ts';
import { FORMAT } from './records.ts';

export const PAGE_SIZE = 1000;

export interface Stored {
  readonly format: number;
  readonly data: object;
}

export type Entry = readonly [key: string, stored: Stored];

/** New values by key. Undefined deletes. */
export type Changes = ReadonlyMap<string, Stored | undefined>;

/** The shards whose servers a process means to write. */
export interface Claim {
  readonly count: number;
  readonly ids: readonly number[];
}

export interface ClaimWatcher {
  onLost(error: TakenError): void;
  /** The claim had lapsed, so another process may have written meanwhile. */
  onRegained(): void;
}

/** Keyv's gets and writes, and what keyv lacks: paging in key order, and a lock. */
export interface Backend {
  get(key: string): Promise<Stored | undefined>;
  /** All or nothing, and durable once it resolves. */
  write(changes: Changes): Promise<void>;
  page(span: Span, limit: number): Promise<Entry[]>;
  /** Every server's records, each server as it was at one moment. */
  snapshot(): AsyncIterable<Entry[]>;
  /** Holds until `close`. Throws a `TakenError` if a running process holds any of the same servers. */
  claim(claim: Claim, watcher: ClaimWatcher): Promise<void>;
  /** How the store's own settings could lose data, and what to do about it. */
  risks(): Promise<string[]>;
  close(): Promise<void>;
}

/** The store cannot do its job. The message is written for the operator. */
export class StoreError extends Error {
  static from(error: unknown): StoreError {
    if (error instanceof StoreError) return error;
    return new StoreError(error instanceof Error ? error.message || error.name : String(error));
  }
}

export class TakenError extends StoreError {
  constructor() {
    super('another guessbot is already running on the same data and shard. Stop it first');
  }
}

export const stamped = (data: object): Stored => ({ format: FORMAT, data });

/** A stored record in today's format. */
export function dataOf(key: string, { format, data }: Stored): object {
  if (format > FORMAT) throw new StoreError('it was written by a newer guessbot. Upgrade guessbot to open it');
  const isKnownFormat = format === FORMAT || format in MIGRATIONS;
  if (!isKnownFormat || !data) throw new StoreError('it holds a damaged record. Restore a backup');
  return key === META_KEY ? data : migrated(addressOf(key).kind, format, data);
}

export async function readMeta(backend: Pick<Backend, 'get'>): Promise<object | undefined> {
  const meta = await backend.get(META_KEY);
  return meta && dataOf(META_KEY, meta);
}

export async function* pages(backend: Pick<Backend, 'page'>, span: Span): AsyncGenerator<Entry[]> {
  for (let after: string | undefined = span.after; after !== undefined; ) {
    const page: Entry[] = await backend.page({ ...span, after }, PAGE_SIZE);
    yield page;
    after = page[PAGE_SIZE - 1]?.[0];
  }
}

/** Hops from each server's first key to the next server's, so the cost does not grow with their data. */
export async function* guildIds(backend: Pick<Backend, 'page'>): AsyncGenerator<string> {
  for (let span = ALL_GUILDS; ; ) {
    const [first] = await backend.page(span, 1);
    if (!first) return;
    const guildId = guildIdOf(first[0]);
    yield guildId;
    span = { ...span, after: guildSpan(guildId).before };
  }
}
