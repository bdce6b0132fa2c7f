import type { Range } from './range.ts';

/** The numbers that a host chooses, each with its limits and its default. */
export const GIVEAWAY_OPTIONS = {
  max: { low: 10, high: 1_000_000, usual: 1000 },
  guesses: { low: 1, high: 10, usual: 3 },
  minutes: { low: 1, high: 10_080, usual: 60 },
  winners: { low: 1, high: 10, usual: 1 },
} as const;

export const PRIZE_LENGTH = 200;

/** The result names this many runners-up, so that a host has someone to turn to if a prize is not claimed. */
export const RUNNERS_UP = 3;

export interface Giveaway {
  readonly secret: number;
  readonly range: Range;
  readonly guessLimit: number;
}

/** Sorts as text with the closer guess first. Equally close guesses sort by `tieBreaker`. */
export const rankOfGuess = ({ secret }: Giveaway, guess: number, tieBreaker: string): string =>
  `${String(Math.abs(guess - secret)).padStart(7, '0')}:${tieBreaker}`;

export const isPrize = (prize: string): boolean =>
  /[^\s\p{C}\p{Default_Ignorable_Code_Point}]/u.test(prize) && [...prize].length <= PRIZE_LENGTH;
