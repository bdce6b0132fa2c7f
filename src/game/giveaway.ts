import { contains, type Range } from './range.ts';

/** What a host chooses, besides the prize. */
export const GIVEAWAY_OPTIONS = {
  max: { low: 10, high: 1_000_000, usual: 1000 },
  guesses: { low: 1, high: 10, usual: 3 },
  minutes: { low: 1, high: 10_080, usual: 60 },
} as const;

export const PRIZE_LENGTH = 200;

/** It gives no hints, so the last number cannot be sniped, and counts guesses, so speed gains nothing. */
export interface Giveaway {
  readonly secret: number;
  readonly range: Range;
  readonly guessLimit: number;
}

export type EntryResult = 'over-limit' | 'outside' | 'repeat' | 'miss' | 'won';

export function judgeEntry(
  giveaway: Giveaway,
  entry: { used: number; guesses: readonly number[] },
  guess: number,
): EntryResult {
  if (entry.used >= giveaway.guessLimit) return 'over-limit';
  if (!contains(giveaway.range, guess)) return 'outside';
  if (entry.guesses.includes(guess)) return 'repeat';
  return guess === giveaway.secret ? 'won' : 'miss';
}

/** Sorts as text: the closer guess first, and of two the earlier, as Discord's ids grow with time. */
export const rankOfGuess = ({ secret }: Giveaway, guess: number, eventId: string): string =>
  `${String(Math.abs(guess - secret)).padStart(7, '0')}:${eventId.padStart(20, '0')}`;

export const isPrize = (prize: string): boolean =>
  /[^\s\p{C}\p{Default_Ignorable_Code_Point}]/u.test(prize) && [...prize].length <= PRIZE_LENGTH;

/** They stand in for a redraw, where a prize is not claimed. */
export const RUNNERS_UP = 3;

/** Whether a server's members have so many guesses that a hit is likelier than a draw, where a wider range would help. */
export const mayEndEarly = (members: number, { max, guesses }: { max: number; guesses: number }): boolean =>
  members * guesses > max && max < GIVEAWAY_OPTIONS.max.high;
