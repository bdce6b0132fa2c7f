import { type Miss, numbersIn, type Range, verdictOn } from './range.ts';
import type { Rules } from './rules.ts';

/** The numbers that a liar's hints leave possible, each list in order. */
export interface Candidates {
  /** Numbers that contradict no hint. They are possible only while the lie may still come. */
  readonly trusted: readonly number[];
  /** Numbers that contradict exactly one hint, which could have been the lie. */
  readonly suspects: readonly number[];
}

/** Uses only the hints that the player saw, so the result reveals nothing more about the secret or the lie. */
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

/** Groups sorted numbers into ranges of consecutive numbers. */
export function runsOf(numbers: readonly number[]): Range[] {
  const lows = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const highs = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return lows.map((low, index) => ({ low, high: highs[index] ?? low }));
}
