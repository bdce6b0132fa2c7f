import { guildIdOf, isGuildRecord, isLive } from './keys.ts';
import type { Edits } from './writer.ts';

const CACHED_RECORDS = 5000;

/**
 * What this process knows to be saved: every live record of its servers, and the other records that it used last.
 * That is safe because a server's data has one writer.
 */
export class Memory {
  readonly live = new Map<string, Map<string, object>>();
  /** Servers whose live records must be read again before their next transaction. */
  readonly stale = new Set<string>();
  /** In order of use. Null stands for a key that is known to be absent. */
  readonly #recent = new Map<string, object | null>();

  /** Null where the key is known to be absent, and undefined where only the store can tell. */
  recall(key: string): object | null | undefined {
    if (isLive(key)) return this.live.get(guildIdOf(key))?.get(key) ?? null;
    const record = this.#recent.get(key);
    if (record !== undefined) this.remember(key, record);
    return record;
  }

  remember(key: string, record: object | null): void {
    if (isLive(key)) {
      const live = this.#liveOf(guildIdOf(key));
      if (record) live.set(key, record);
      else live.delete(key);
      return;
    }
    this.#recent.delete(key);
    this.#recent.set(key, record);
    for (const oldest of this.#recent.keys()) {
      if (this.#recent.size <= CACHED_RECORDS) break;
      this.#recent.delete(oldest);
    }
  }

  onSaved(edits: Edits): void {
    for (const [key, record] of edits) this.remember(key, record ?? null);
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
