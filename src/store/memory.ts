import { LRUCache } from 'lru-cache';
import type { Deadline, LiveKind, Records } from '../records/index.ts';
import { DeadlineIndex } from './deadlines.ts';
import { addressOf, guildIdOf, isGuildRecord, isLiveKind, keyOf } from './keys.ts';
import type { Edits } from './writer.ts';

export const CACHED_RECORDS = 5000;

/** A cached lookup. `record` is undefined if the key is known to have no record. */
interface Known {
  readonly record: object | undefined;
}

/**
 * Caches saved data: every live record of this process's servers, and the other records that were used most recently.
 * The cache is safe because only one process writes to a server's data.
 */
export class Memory {
  readonly deadlines = new DeadlineIndex();
  /** Servers whose live records must be read again before their next transaction. */
  readonly stale = new Set<string>();
  /** By server, then kind, then id. A kind that has no records has no map. */
  readonly #live = new Map<string, Map<LiveKind, Map<string, object>>>();
  readonly #recent = new LRUCache<string, Known>({ max: CACHED_RECORDS });
  /** Keys that waiting transactions will read. Their records are kept until then, however full the cache is. */
  readonly #pinned = new Map<string, { readers: number; known: Known | undefined }>();

  guildIds(): string[] {
    return [...this.#live.keys()];
  }

  hasGuild(guildId: string): boolean {
    return this.#live.has(guildId);
  }

  deadlinesIn(guildId: string): Deadline[] {
    return [...(this.#live.get(guildId) ?? [])].flatMap(([kind, byId]) =>
      [...byId.keys()].flatMap((id) => this.deadlines.get(keyOf(guildId, kind, id)) ?? []),
    );
  }

  /** A server's live records of one kind, by id. */
  liveRecords<K extends LiveKind>(guildId: string, kind: K): ReadonlyMap<string, Records[K]> | undefined {
    return this.#live.get(guildId)?.get(kind) as Map<string, Records[K]> | undefined;
  }

  /** Whether `get` knows the answer without a database read. The answer may be that there is no such record. */
  has(key: string): boolean {
    return this.#recent.has(key) || this.#pinned.get(key)?.known !== undefined || isLiveKind(addressOf(key).kind);
  }

  get(key: string): object | undefined {
    const known = this.#recent.get(key) ?? this.#pinned.get(key)?.known;
    if (known) return known.record;
    const { guildId, kind, id } = addressOf(key);
    return isLiveKind(kind) ? this.liveRecords(guildId, kind)?.get(id) : undefined;
  }

  remember(key: string, record: object | undefined): void {
    const { guildId, kind, id } = addressOf(key);
    if (!isLiveKind(kind)) this.#cache(key, { record });
    else if (record) this.#putLive(guildId, kind, id, record);
    else this.#deleteLive(guildId, kind, id);
  }

  /** Caches the result of a read, unless the key is already cached, because that value may come from a newer write. */
  rememberIfUnknown(key: string, record: object | undefined): void {
    if (!this.has(key)) this.remember(key, record);
  }

  pin(key: string): void {
    const pinned = this.#pinned.get(key) ?? { readers: 0, known: this.#recent.peek(key) };
    pinned.readers++;
    this.#pinned.set(key, pinned);
  }

  unpin(key: string): void {
    const pinned = this.#pinned.get(key);
    if (pinned && --pinned.readers === 0) this.#pinned.delete(key);
  }

  /** Replaces all of a server's live records. */
  onLoaded(guildId: string, records: Edits): void {
    for (const [kind, byId] of this.#live.get(guildId) ?? []) {
      for (const id of byId.keys()) this.#deleteLive(guildId, kind, id);
    }
    this.#live.set(guildId, new Map());
    for (const [key, record] of records) if (record) this.remember(key, record);
    this.stale.delete(guildId);
  }

  onSaved(edits: Edits): void {
    for (const [key, record] of edits) this.remember(key, record);
    for (const [key, record] of edits) {
      // Only an erasure deletes a server's own record, and then the server is gone from the store.
      const isErased = !record && isGuildRecord(key) && this.#live.get(guildIdOf(key))?.size === 0;
      if (isErased) this.#live.delete(guildIdOf(key));
    }
  }

  onWriteFailed(edits: Edits): void {
    for (const key of edits.keys()) {
      this.#cache(key, undefined);
      this.stale.add(guildIdOf(key));
    }
  }

  markAllStale(): void {
    this.#recent.clear();
    for (const pinned of this.#pinned.values()) pinned.known = undefined;
    for (const guildId of this.#live.keys()) this.stale.add(guildId);
  }

  #cache(key: string, known: Known | undefined): void {
    this.#recent.set(key, known);
    const pinned = this.#pinned.get(key);
    if (pinned) pinned.known = known;
  }

  #putLive(guildId: string, kind: LiveKind, id: string, record: object): void {
    const byKind = this.#live.get(guildId) ?? new Map<LiveKind, Map<string, object>>();
    const byId = byKind.get(kind) ?? new Map<string, object>();
    byId.set(id, record);
    byKind.set(kind, byId);
    this.#live.set(guildId, byKind);

    const key = keyOf(guildId, kind, id);
    const { dueAt } = record as { dueAt?: unknown };
    // NaN would corrupt the index's earliest time. It is saved as null, so it counts as no deadline.
    if (typeof dueAt === 'number' && Number.isFinite(dueAt)) this.deadlines.set(key, { guildId, kind, id, dueAt });
    else this.deadlines.delete(key);
  }

  #deleteLive(guildId: string, kind: LiveKind, id: string): void {
    const byKind = this.#live.get(guildId);
    const byId = byKind?.get(kind);
    byId?.delete(id);
    if (byId?.size === 0) byKind?.delete(kind);
    this.deadlines.delete(keyOf(guildId, kind, id));
  }
}
