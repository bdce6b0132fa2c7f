import type { Progress } from '../../store/backup.ts';

const PROGRESS_EVERY_MS = 1000;

export class ProgressMeter {
  records = 0;
  readonly #verb: string;
  #shownAt = Number.NEGATIVE_INFINITY;

  constructor(verb: string) {
    this.#verb = verb;
  }

  readonly show: Progress = (records) => {
    this.records = records;
    if (performance.now() - this.#shownAt < PROGRESS_EVERY_MS) return;
    this.#shownAt = performance.now();
    console.error(`${this.#verb} ${records} records…`);
  };
}
