import { LRUCache } from 'lru-cache';
import { guildIdOf, isGuildRecord, isLive } from './keys.ts';
import type { Edits } from './writer.ts';

export const CACHED_RECORDS = 5000;

/**
 * What this process knows to be saved: every live record of its servers, and the other records that it used last.
 * That is safe because a server's data has one writer.
 */
export class Memory {
  readonly live = new Map<string, Map<string, object>>();
  /** Servers whose live records must be read again before their next transaction. */
  readonly stale = new Set<string>();
  /** Boxed, so that a key can be known to have no record. */
  readonly #recent = new LRUCache<string, { record: object | undefined }>({ max: CACHED_RECORDS });

  /** Whether `get` can answer for the store, if only to say that there is no such record. */
  has(key: string): boolean {
    return isLive(key) || this.#recent.has(key);
  }

  get(key: string): object | undefined {
    return isLive(key) ? this.live.get(guildIdOf(key))?.get(key) : this.#recent.get(key)?.record;
  }

  remember(key: string, record: object | undefined): void {
    if (!isLive(key)) this.#recent.set(key, { record });
    else if (record) this.#liveOf(guildIdOf(key)).set(key, record);
    else this.#liveOf(guildIdOf(key)).delete(key);
  }

  onSaved(edits: Edits): void {
    for (const [key, record] of edits) this.remember(key, record);
    // Only an erasure deletes a server's own record, and then the server is gone from the store.
    for (const [key, record] of edits) if (!record && isGuildRecord(key)) this.live.delete(guildIdOf(key));
  }

  onDoubt(edits: Edits): void {
    for (const key of edits.keys()) {
      this.#recent.delete(key);
      this.stale.add(guildIdOf(key));
    }
  }

  doubtAll(): void {
    this.#recent.clear();
    for (const guildId of this.live.keys()) this.stale.add(guildId);
  }

  #liveOf(guildId: string): Map<string, object> {
    const live = this.live.get(guildId) ?? new Map<string, object>();
    this.live.set(guildId, live);
    return live;
  }
}
