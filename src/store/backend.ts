import { FORMAT } from '../records/index.ts';
import { ALL_GUILDS, addressOf, guildKeys, isOutsideGuilds, type KeyRange, META_KEY, storedNameOf } from './keys.ts';
import { MIGRATIONS, migrated } from './migrations/records.ts';

export const PAGE_SIZE = 1000;
/** A backup runs beside play. Its pages are small, so that each is quick and is freed by a minor garbage collection. */
export const SNAPSHOT_PAGE_SIZE = 200;
const GUILD_IDS_PER_BATCH = 250;

export interface Stored {
  readonly format: number;
  readonly data: object;
}

export type KeyedRecord = readonly [key: string, stored: Stored];

/** New values by key. A value of undefined deletes the key. */
export type Changes = ReadonlyMap<string, Stored | undefined>;

/** The shards whose servers a process will write to. `count` is the total number of shards. */
export interface Claim {
  readonly count: number;
  readonly ids: readonly number[];
}

export interface ClaimWatcher {
  onLost(error: StoreError): void;
  /**
   * The data may have changed, because the claim was lost and taken again, or the database has lost writes that it had
   * confirmed. Writes are refused until this resolves.
   */
  onRegained(hasLostWrites: boolean): void | Promise<void>;
}

/** A database. It offers keyv's reads and writes, and adds what keyv lacks, such as paging in key order and a lock. */
export interface Backend {
  get(key: string): Promise<Stored | undefined>;
  getMany(keys: string[]): Promise<(Stored | undefined)[]>;
  /** The write is atomic, and is durable once it resolves. */
  write(changes: Changes): Promise<void>;
  page(span: KeyRange, limit: number): Promise<KeyedRecord[]>;
  /** The servers that have keys in the range. It reads one key per server, however much data the server has. */
  guildIdsIn(span: KeyRange, limit: number): Promise<string[]>;
  /** Yields all servers' records. The records of each server are read at a single point in time. */
  snapshot(): AsyncIterable<KeyedRecord[]>;
  /** Locks the shards until `close`. Throws a `ShardLockedError` if a running process holds any of the same servers. */
  claim(claim: Claim, watcher: ClaimWatcher): Promise<void>;
  /** Warnings about database settings that could lose data, each with its fix. */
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

/** A failure that retrying will not fix. The message tells the operator what to do. */
export class UnusableStoreError extends StoreError {}

/** The store as a whole is damaged. Only a restore mends it. */
export class DamagedStoreError extends UnusableStoreError {}

/** One server's record cannot be read. The message leaves out the record's key, which may hold a member's id. */
export class DamagedRecordError extends UnusableStoreError {
  constructor(key: string) {
    const { guildId, kind } = addressOf(key);
    super(
      `Server ${guildId} has a damaged "${storedNameOf(kind)}" record. Backups leave it out, so make a new backup and restore that`,
    );
  }
}

export class EmptiedError extends UnusableStoreError {
  constructor() {
    super('it was emptied while the bot ran');
  }
}

export class ShardLockedError extends UnusableStoreError {
  constructor() {
    super('another guessbot is already running on the same data and shard. Stop it first');
  }
}

export const withFormat = (data: object): Stored => ({ format: FORMAT, data });

/** Returns a stored record's data in the current format, or undefined if it is damaged or of a newer format. */
export function readableDataOf(key: string, { format, data }: Stored): object | undefined {
  const isObject = typeof data === 'object' && data !== null && !Array.isArray(data);
  if (!isObject || !(format === FORMAT || format in MIGRATIONS)) return undefined;
  try {
    return isOutsideGuilds(key) ? data : migrated(storedNameOf(addressOf(key).kind), format, data);
  } catch {
    return undefined;
  }
}

/** Returns a stored record's data in the current format, or throws an error that says why it cannot be read. */
export function dataOf(key: string, stored: Stored): object {
  const data = readableDataOf(key, stored);
  if (data) return data;
  if (stored.format > FORMAT)
    throw new UnusableStoreError('it was written by a newer guessbot. Upgrade guessbot to open it');
  throw isOutsideGuilds(key) ? new DamagedStoreError(`its "${key}" record is damaged`) : new DamagedRecordError(key);
}

/** Returns the records that are not damaged, and passes the error of each damaged one to `onDamage`. */
export function withoutDamaged(records: readonly KeyedRecord[], onDamage: (error: Error) => void): KeyedRecord[] {
  return records.filter(([key, stored]) => {
    try {
      return dataOf(key, stored);
    } catch (error) {
      if (!(error instanceof DamagedRecordError)) throw error;
      onDamage(error);
      return false;
    }
  });
}

export async function readMeta(backend: Pick<Backend, 'get'>): Promise<object | undefined> {
  const meta = await backend.get(META_KEY);
  return meta && dataOf(META_KEY, meta);
}

/** The format of the newest release that has opened the store. A new store has the current format. */
export const formatOf = async (backend: Pick<Backend, 'get'>): Promise<number> =>
  (await backend.get(META_KEY))?.format ?? FORMAT;

export async function* pages(
  backend: Pick<Backend, 'page'>,
  span: KeyRange,
  size = PAGE_SIZE,
): AsyncGenerator<KeyedRecord[]> {
  for (let after: string | undefined = span.after; after !== undefined; ) {
    const page: KeyedRecord[] = await backend.page({ ...span, after }, size);
    yield page;
    after = page[size - 1]?.[0];
  }
}

export const hasRecords = async (backend: Pick<Backend, 'page'>): Promise<boolean> =>
  (await backend.page(ALL_GUILDS, 1)).length > 0;

/** Every stored server's id, in batches. */
export async function* guildIds(backend: Pick<Backend, 'guildIdsIn'>): AsyncGenerator<string[]> {
  for (let span = ALL_GUILDS; ; ) {
    const batch = await backend.guildIdsIn(span, GUILD_IDS_PER_BATCH);
    yield batch;
    const last = batch[GUILD_IDS_PER_BATCH - 1];
    if (last === undefined) return;
    span = { ...span, after: guildKeys(last).before };
  }
}
