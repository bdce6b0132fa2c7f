import type { Deadline } from '../records/index.ts';

/** Deadlines by their record's key. Asking costs one comparison until the earliest comes. */
export class DeadlineIndex {
  readonly #byKey = new Map<string, Deadline>();
  /** No deadline is earlier. A deletion may leave this too early, which costs one search that corrects it. */
  #earliest = Number.POSITIVE_INFINITY;

  get(key: string): Deadline | undefined {
    return this.#byKey.get(key);
  }

  set(key: string, deadline: Deadline): void {
    this.#byKey.set(key, deadline);
    this.#earliest = Math.min(this.#earliest, deadline.dueAt);
  }

  delete(key: string): void {
    this.#byKey.delete(key);
  }

  dueBy(until: number): Deadline[] {
    if (until < this.#earliest) return [];
    const due: Deadline[] = [];
    this.#earliest = Number.POSITIVE_INFINITY;
    for (const deadline of this.#byKey.values()) {
      this.#earliest = Math.min(this.#earliest, deadline.dueAt);
      if (deadline.dueAt <= until) due.push(deadline);
    }
    return due.sort((a, b) => a.dueAt - b.dueAt);
  }
}
