import { BEST_PLAY, combined, type Grade, gradeOf } from './grading.ts';
import { contains, type Miss, narrow, type Range, type Verdict, verdictOn } from './range.ts';
import { type Rules, scoreFor } from './rules.ts';

/** Enough to halve the widest range to the end, while a round's size stays bounded. */
const KEPT_GUESSES = 32;

export interface Round {
  readonly rules: Rules;
  readonly secret: number;
  readonly range: Range;
  readonly used: number;
  /** The first judged guesses, in order. */
  readonly guesses: readonly number[];
  /** What each of those was told. A hit has no hint. */
  readonly hints: readonly Verdict[];
  /** All that the recap needs of the guesses after those. */
  readonly laterGrade?: Grade;
}

export type Ending = 'won' | 'lost' | 'strayed' | 'quit' | 'timed-out';

export type Step =
  | { readonly result: 'free' | 'won' | 'strayed' | 'quit'; readonly round: Round }
  | { readonly result: 'miss' | 'lost'; readonly round: Round; readonly verdict: Verdict };

export const newRound = (rules: Rules, secret: number): Round => ({
  rules,
  secret,
  range: rules.range,
  used: 0,
  guesses: [],
  hints: [],
});

export const guessesLeft = ({ rules, used }: Round): number => rules.guessLimit - used;

export const missesOf = ({ guesses, hints }: Round): Miss[] =>
  hints.map((verdict, index) => ({ guess: guesses[index] ?? 0, verdict }));

export const finalScore = ({ rules, used }: Round, ending: Ending): number =>
  ending === 'won' ? scoreFor(rules, used) : 0;

export function playGuess(round: Round, guess: number): Step {
  const { rules, secret, range } = round;
  if (guess < 0) return { result: 'quit', round };
  if (!contains(range, guess)) return { result: rules.endsOnStray ? 'strayed' : 'free', round };

  const spent = spend(round, guess);
  if (guess === secret) return { result: 'won', round: spent };
  const verdict = verdictOn(guess, secret);
  const hints = [...round.hints, verdict].slice(0, KEPT_GUESSES);
  return {
    result: guessesLeft(spent) > 0 ? 'miss' : 'lost',
    round: { ...spent, hints, range: narrow(range, guess, verdict) },
    verdict,
  };
}

function spend(round: Round, guess: number): Round {
  const used = round.used + 1;
  if (used <= KEPT_GUESSES) return { ...round, used, guesses: [...round.guesses, guess] };
  return { ...round, used, laterGrade: combined(round.laterGrade ?? BEST_PLAY, gradeOf(round, guess)) };
}
