import { BEST_PLAY, combined, type Grade, gradeOf } from './grading.ts';
import { allOf, candidatesOf } from './liar.ts';
import { contains, type Miss, narrow, type Range, type Verdict, verdictOn } from './range.ts';
import { type Rules, scoreFor } from './rules.ts';

/** Limits a round's size, but keeps enough guesses for a binary search of the widest range. */
const KEPT_GUESSES = 32;

export interface Round {
  readonly rules: Rules;
  readonly secret: number;
  /** Which hint is the lie, counted from 1. This is set only if the rules include a lie. */
  readonly lieAt?: number;
  /** From the lowest number that is still possible to the highest. */
  readonly range: Range;
  readonly used: number;
  /** The first `KEPT_GUESSES` guesses that counted, in order. */
  readonly guesses: readonly number[];
  /** The hint that each of `guesses` got. A correct guess has no hint. */
  readonly hints: readonly Verdict[];
  /** The combined grade of the guesses that did not fit in `guesses`, for the recap. */
  readonly laterGrade?: Grade;
}

/** `strayed` means that the round was lost by a guess outside the range. See `Rules.endsOnStray`. */
export type Ending = 'won' | 'lost' | 'strayed' | 'quit' | 'timed-out';

export type Step =
  | { readonly result: 'free' | 'won' | 'strayed' | 'quit'; readonly round: Round }
  | { readonly result: 'miss' | 'lost'; readonly round: Round; readonly verdict: Verdict };

export const newRound = (rules: Rules, secret: number, lieAt?: number): Round => ({
  rules,
  secret,
  lieAt,
  range: rules.range,
  used: 0,
  guesses: [],
  hints: [],
});

export const guessesLeft = ({ rules, used }: Round): number => rules.guessLimit - used;

export const missesOf = ({ guesses, hints }: Round): Miss[] =>
  hints.map((verdict, index) => ({ guess: guesses[index] ?? 0, verdict }));

/** Which hint was the lie, counted from 1, or undefined if the player has not been given that hint. */
export const lieToldIn = ({ lieAt, hints }: Round): number | undefined =>
  lieAt !== undefined && lieAt <= hints.length ? lieAt : undefined;

export const finalScore = ({ rules, used }: Round, ending: Ending): number =>
  ending === 'won' ? scoreFor(rules, used) : 0;

export function playGuess(round: Round, guess: number): Step {
  const { rules, secret } = round;
  // No range has negative numbers, so one is how a player gives up without a button.
  if (guess < 0) return { result: 'quit', round };
  if (!isPossible(round, guess)) return { result: rules.endsOnStray ? 'strayed' : 'free', round };

  const counted = countGuess(round, guess);
  if (guess === secret) return { result: 'won', round: counted };
  const verdict = counted.used === round.lieAt ? verdictOn(secret, guess) : verdictOn(guess, secret);
  const hinted = { ...counted, hints: [...round.hints, verdict].slice(0, KEPT_GUESSES) };
  const range = rules.lieAmong ? spanOf(possibleWithLie(hinted)) : narrow(round.range, guess, verdict);
  return { result: guessesLeft(counted) > 0 ? 'miss' : 'lost', round: { ...hinted, range }, verdict };
}

const possibleWithLie = (round: Round): number[] => allOf(candidatesOf(round.rules, missesOf(round)));

const spanOf = (numbers: readonly number[]): Range => ({ low: Math.min(...numbers), high: Math.max(...numbers) });

const isPossible = (round: Round, guess: number): boolean =>
  round.rules.lieAmong ? possibleWithLie(round).includes(guess) : contains(round.range, guess);

function countGuess(round: Round, guess: number): Round {
  const used = round.used + 1;
  if (used <= KEPT_GUESSES) return { ...round, used, guesses: [...round.guesses, guess] };
  return { ...round, used, laterGrade: combined(round.laterGrade ?? BEST_PLAY, gradeOf(round, guess)) };
}
