/** Whole numbers from `low` to `high`, both included. */
export interface Range {
  readonly low: number;
  readonly high: number;
}

export type Verdict = 'high' | 'low';

export const sizeOf = ({ low, high }: Range): number => high - low + 1;

export const contains = ({ low, high }: Range, value: number): boolean =>
  Number.isInteger(value) && value >= low && value <= high;

export const verdictOn = (miss: number, secret: number): Verdict => (miss > secret ? 'high' : 'low');

/** What is left of a range after a miss inside it. */
export const narrow = ({ low, high }: Range, miss: number, secret: number): Range =>
  miss > secret ? { low, high: miss - 1 } : { low: miss + 1, high };
