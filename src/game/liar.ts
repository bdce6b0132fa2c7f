import { type Miss, numbersIn, type Range, verdictOn } from './range.ts';
import type { Rules } from './rules.ts';

/** The numbers that a liar's hints leave possible, each list in order. */
export interface Candidates {
  /** They contradict no hint, and the lie may be still to come. */
  readonly trusted: readonly number[];
  /** They contradict exactly one hint, which could have been the lie. */
  readonly suspects: readonly number[];
}

/** It is worked out from the hints as told, so it gives nothing away. */
export function candidatesOf({ range, lieAmong = 0 }: Rules, misses: readonly Miss[]): Candidates {
  const trusted: number[] = [];
  const suspects: number[] = [];
  for (const number of numbersIn(range)) {
    if (misses.some(({ guess }) => guess === number)) continue;
    const against = misses.flatMap(({ guess, verdict }, index) => (verdictOn(guess, number) === verdict ? [] : index));
    if (against.length === 0 && misses.length < lieAmong) trusted.push(number);
    if (against.length === 1 && against.every((index) => index < lieAmong)) suspects.push(number);
  }
  return { trusted, suspects };
}

export const allOf = ({ trusted, suspects }: Candidates): number[] => [...trusted, ...suspects].sort((a, b) => a - b);

/** Ordered numbers, as ranges without gaps. */
export function runsOf(numbers: readonly number[]): Range[] {
  const lows = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const highs = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return lows.map((low, index) => ({ low, high: highs[index] ?? low }));
}
