// A change must be on disk before the bot announces it, but syncing to disk is slow, so one write per transaction would
// fall behind a burst of guesses. The writer collects the edits that arrive while a write is in progress, and saves
// them together in the next atomic write (a group commit). Until then, later transactions read those edits from here.

import { type Backend, withFormat } from './backend.ts';

/** New records by key. A value of undefined deletes the key. */
export type Edits = ReadonlyMap<string, object | undefined>;

class Batch {
  readonly edits = new Map<string, object | undefined>();
  resolve!: () => void;
  reject!: (error: unknown) => void;
  readonly saved = new Promise<void>((resolve, reject) => Object.assign(this, { resolve, reject }));
}

interface Listener {
  onSaved(edits: Edits): void;
  /** A write failed, so these edits may or may not be in the database. */
  onWriteFailed(edits: Edits): void;
}

export class Writer {
  /** Counts failures. A transaction that was running during one may have read edits that were never saved. */
  failures = 0;
  readonly #backend: Pick<Backend, 'write'>;
  readonly #listener: Listener;
  #writing: Batch | undefined;
  #waiting: Batch | undefined;

  constructor(backend: Pick<Backend, 'write'>, listener: Listener) {
    this.#backend = backend;
    this.#listener = listener;
  }

  /** Edits that are on their way to the store, oldest first. */
  get unsaved(): Edits[] {
    return [this.#writing, this.#waiting].flatMap((batch) => (batch ? [batch.edits] : []));
  }

  /** The newest unsaved edits that change the key. */
  editsOf(key: string): Edits | undefined {
    if (this.#waiting?.edits.has(key)) return this.#waiting.edits;
    return this.#writing?.edits.has(key) ? this.#writing.edits : undefined;
  }

  /** Resolves once all edits so far are saved. Reads can overtake writes, so a read that needs the edits must wait. */
  allSaved(): Promise<void> | undefined {
    return (this.#waiting ?? this.#writing)?.saved;
  }

  /** Resolves once these edits and all before them are saved. */
  save(edits: Edits): Promise<void> | undefined {
    if (edits.size === 0) return this.allSaved();
    if (!this.#waiting && !this.#writing) setImmediate(() => this.#drain());
    this.#waiting ??= new Batch();
    for (const [key, record] of edits) this.#waiting.edits.set(key, record);
    return this.#waiting.saved;
  }

  /** Rejects the edits that have not been sent yet, and makes the transactions that are running fail. */
  discardUnsaved(error: unknown): void {
    this.failures++;
    this.#waiting?.reject(error);
    this.#waiting = undefined;
  }

  async #drain(): Promise<void> {
    // A second drain is scheduled if the batch that scheduled the first was discarded.
    if (this.#writing) return;
    while (this.#waiting) {
      const batch = this.#waiting;
      [this.#writing, this.#waiting] = [batch, undefined];
      try {
        await this.#backend.write(
          new Map([...batch.edits].map(([key, record]) => [key, record && withFormat(record)])),
        );
        this.#listener.onSaved(batch.edits);
        batch.resolve();
      } catch (error) {
        this.#fail(batch, error);
      }
    }
    this.#writing = undefined;
  }

  /** Rejects the waiting batch too, because its edits may depend on the ones that failed. */
  #fail(batch: Batch, error: unknown): void {
    this.#listener.onWriteFailed(batch.edits);
    batch.reject(error);
    this.discardUnsaved(error);
  }
}
