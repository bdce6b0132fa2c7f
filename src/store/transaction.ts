import { isDeepStrictEqual } from 'node:util';
import type { Kind, LiveKind, Records } from '../records/index.ts';
import { dataOf, PAGE_SIZE, readableDataOf } from './backend.ts';
import { addressOf, guildKeys, isGuildRecord, keyOf, keysUnder } from './keys.ts';
import type { Memory } from './memory.ts';
import type { ReadAhead } from './read-ahead.ts';
import type { TimedBackend } from './time-limits.ts';
import type { Edits, Writer } from './writer.ts';

export interface Sources {
  readonly backend: TimedBackend;
  readonly memory: Memory;
  readonly writer: Writer;
  readonly readAhead: ReadAhead;
}

/** Unsaved edits or the cache. Either may hold a key's record, or know that the key has none. */
type KnownRecords = Pick<Edits, 'has' | 'get'>;

/** JSON drops fields that are undefined. */
const asStored = (record: object): unknown => JSON.parse(JSON.stringify(record));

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
    const layer = this.#layerOf(key);
    const record = layer ? layer.get(key) : await this.#fetch(key);
    return record as Records[K] | undefined;
  }

  /** Reads several records in one round trip. */
  async getMany<K extends Kind>(kind: K, ids: readonly string[]): Promise<(Records[K] | undefined)[]> {
    const keys = ids.map((id) => keyOf(this.#guildId, kind, id));
    this.#sources.readAhead.add(
      this.#guildId,
      keys.filter((key) => !this.#layerOf(key)),
    );
    const records: (Records[K] | undefined)[] = [];
    // The first read that misses the cache fetches the others too.
    for (const id of ids) records.push(await this.get(kind, id));
    return records;
  }

  /** Live records are all in memory, so there is nothing to wait for. */
  live<K extends LiveKind>(kind: K, id: string): Records[K] | undefined {
    const key = keyOf(this.#guildId, kind, id);
    const edits = this.#editsOf(key);
    const record = edits ? edits.get(key) : this.#sources.memory.liveRecords(this.#guildId, kind)?.get(id);
    return record as Records[K] | undefined;
  }

  list<K extends LiveKind>(kind: K): [id: string, record: Records[K]][] {
    const prefix = keyOf(this.#guildId, kind, '');
    const records = new Map(this.#sources.memory.liveRecords(this.#guildId, kind));
    const oldestFirst = [...this.#sources.writer.unsaved, this.edits];
    for (const edits of oldestFirst) {
      for (const [key, record] of edits) {
        if (!key.startsWith(prefix)) continue;
        const id = key.slice(prefix.length);
        if (record) records.set(id, record as Records[K]);
        else records.delete(id);
      }
    }
    return [...records];
  }

  /** The first records whose ids start with `parentId` and a colon. This transaction's own edits are not among them. */
  async page<K extends Kind>(kind: K, parentId: string, limit: number): Promise<[id: string, record: Records[K]][]> {
    await this.#sources.writer.allSaved();
    const page = await this.#sources.backend.page(keysUnder(this.#guildId, kind, parentId), limit);
    return page.map(([key, stored]) => [addressOf(key).id, dataOf(key, stored) as Records[K]]);
  }

  put<K extends Kind>(kind: K, id: string, record: Records[K]): void {
    this.edits.set(keyOf(this.#guildId, kind, id), record);
  }

  /** Saves `after` only if it would be stored differently from `before`, and returns whether it did. */
  putIfChanged<K extends Kind>(kind: K, id: string, before: Records[K] | undefined, after: Records[K]): boolean {
    const isChanged = !before || !isDeepStrictEqual(asStored(before), asStored(after));
    if (isChanged) this.put(kind, id, after);
    return isChanged;
  }

  delete(kind: Kind, id: string): void {
    const key = keyOf(this.#guildId, kind, id);
    const layer = this.#layerOf(key);
    const isKnownAbsent = layer && !layer.get(key);
    if (!isKnownAbsent) this.edits.set(key, undefined);
  }

  /**
   * Deletes one page of the server's records. The `guild` record holds the deadline for the erasure, so it is deleted
   * with the last page. An interrupted erasure then continues later.
   */
  async eraseSome(): Promise<void> {
    await this.#sources.writer.allSaved();
    const page = await this.#sources.backend.page(guildKeys(this.#guildId), PAGE_SIZE);
    const isLastPage = page.length < PAGE_SIZE;
    for (const [key] of page) if (isLastPage || !isGuildRecord(key)) this.edits.set(key, undefined);
  }

  /** The newest unsaved edits that touch the key. */
  #editsOf(key: string): Edits | undefined {
    return this.edits.has(key) ? this.edits : this.#sources.writer.editsOf(key);
  }

  /** The newest edits or cache that know the key. If there are none, the database must be read. */
  #layerOf(key: string): KnownRecords | undefined {
    const { memory } = this.#sources;
    return this.#editsOf(key) ?? (memory.has(key) ? memory : undefined);
  }

  async #fetch(key: string): Promise<object | undefined> {
    const { backend, memory, readAhead } = this.#sources;
    const ahead = readAhead.take(this.#guildId).filter((other) => other !== key && !this.#layerOf(other));
    const [stored, ...others] = ahead.length > 0 ? await backend.getMany([key, ...ahead]) : [await backend.get(key)];
    for (const [index, other] of ahead.entries()) {
      const found = others[index];
      const record = found && readableDataOf(other, found);
      // Skip a damaged record here, so that only the transaction that needs it fails.
      if (!found || record) memory.rememberIfUnknown(other, record);
    }
    const record = stored && dataOf(key, stored);
    memory.rememberIfUnknown(key, record);
    return record;
  }
}
