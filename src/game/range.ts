/** Whole numbers from `low` to `high`, both included. */
export interface Range {
  readonly low: number;
  readonly high: number;
}

export type Verdict = 'high' | 'low';

/** A guess that missed, and the hint that it got. */
export interface Miss {
  readonly guess: number;
  readonly verdict: Verdict;
}

export const sizeOf = ({ low, high }: Range): number => high - low + 1;

export const numbersIn = (range: Range): number[] =>
  Array.from({ length: sizeOf(range) }, (_, offset) => range.low + offset);

export const contains = ({ low, high }: Range, value: number): boolean =>
  Number.isInteger(value) && value >= low && value <= high;

export const verdictOn = (miss: number, secret: number): Verdict => (miss > secret ? 'high' : 'low');

/** What is left of a range after a miss inside it. */
export const narrow = ({ low, high }: Range, miss: number, verdict: Verdict): Range =>
  verdict === 'high' ? { low, high: miss - 1 } : { low: miss + 1, high };
