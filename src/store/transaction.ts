import { dataOf, PAGE_SIZE } from './backend.ts';
import { guildSpan, isGuildRecord, keyOf } from './keys.ts';
import type { Memory } from './memory.ts';
import type { Kind, LiveKind, Records } from './records.ts';
import type { TimedBackend } from './timeouts.ts';
import type { Edits, Writer } from './writer.ts';

export interface Sources {
  readonly backend: TimedBackend;
  readonly memory: Memory;
  readonly writer: Writer;
}

/** One action's view of one server's data. Its edits are saved together or not at all. */
export class Transaction {
  readonly edits = new Map<string, object | undefined>();
  readonly #guildId: string;
  readonly #sources: Sources;

  constructor(guildId: string, sources: Sources) {
    this.#guildId = guildId;
    this.#sources = sources;
  }

  async get<K extends Kind>(kind: K, id: string): Promise<Records[K] | undefined> {
    const key = keyOf(this.#guildId, kind, id);
    const known = this.#known(key);
    return ((known === undefined ? await this.#fetch(key) : known) ?? undefined) as Records[K] | undefined;
  }

  /** Live records are all in memory, so there is nothing to wait for. */
  live<K extends LiveKind>(kind: K, id: string): Records[K] | undefined {
    return (this.#known(keyOf(this.#guildId, kind, id)) ?? undefined) as Records[K] | undefined;
  }

  list<K extends LiveKind>(kind: K): [id: string, record: Records[K]][] {
    const prefix = keyOf(this.#guildId, kind, '');
    const layers = [...this.#layers(), this.#sources.memory.live.get(this.#guildId) ?? []];
    const records = new Map(layers.reverse().flatMap((layer) => [...layer].filter(([key]) => key.startsWith(prefix))));
    return [...records].flatMap(([key, record]) => (record ? [[key.slice(prefix.length), record as Records[K]]] : []));
  }

  put<K extends Kind>(kind: K, id: string, record: Records[K]): void {
    this.edits.set(keyOf(this.#guildId, kind, id), record);
  }

  delete(kind: Kind, id: string): void {
    const key = keyOf(this.#guildId, kind, id);
    if (this.#known(key) !== null) this.edits.set(key, undefined);
  }

  /**
   * Deletes a page of the server's records. The server's own record goes with the last page, so that whatever it says
   * about the erasure holds until that is complete.
   */
  async eraseSome(): Promise<void> {
    const page = await this.#sources.backend.page(guildSpan(this.#guildId), PAGE_SIZE);
    for (const [key] of page) if (page.length < PAGE_SIZE || !isGuildRecord(key)) this.edits.set(key, undefined);
  }

  #layers(): Edits[] {
    return [this.edits, ...this.#sources.writer.unsaved];
  }

  #known(key: string): object | null | undefined {
    const layer = this.#layers().find((edits) => edits.has(key));
    return layer ? (layer.get(key) ?? null) : this.#sources.memory.recall(key);
  }

  async #fetch(key: string): Promise<object | null> {
    const stored = await this.#sources.backend.get(key);
    const record = stored ? dataOf(stored) : null;
    this.#sources.memory.remember(key, record);
    return record;
  }
}
