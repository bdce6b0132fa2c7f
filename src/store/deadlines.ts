import type { Deadline } from '../records/index.ts';

/** Deadlines by their record's key. Until the earliest one is due, `dueBy` costs only one comparison. */
export class DeadlineIndex {
  readonly #byKey = new Map<string, Deadline>();
  /** No deadline is earlier than this. After a deletion it may be too early, until the next full scan corrects it. */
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
    // Equal deadlines go by id, so that their order does not depend on which was saved first.
    return due.sort((a, b) => a.dueAt - b.dueAt || Number(a.id > b.id) - Number(a.id < b.id));
  }
}
