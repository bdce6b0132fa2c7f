import { type Assessment, assessGuess, BEST_PLAY, combined, positionValue } from './grading.ts';
import { candidatesOf, runsOf } from './liar.ts';
import { assessLiarGuess, liarOpeningValue } from './liar-grading.ts';
import { type Miss, narrow, type Range } from './range.ts';
import { type Ending, finalScore, missesOf, type Round } from './round.ts';
import type { Rules } from './rules.ts';

export interface GradedGuess extends Assessment {
  readonly guess: number;
  /** The numbers that agreed with every hint before this guess. */
  readonly trusted: readonly Range[];
  readonly suspects: readonly Range[];
}

export interface Recap {
  readonly guesses: readonly GradedGuess[];
  readonly skillPercent: number;
  /** This is unset if the player quit or the round timed out. */
  readonly luck?: number;
}

function assess(rules: Rules, earlier: readonly Miss[], guess: number): GradedGuess {
  if (rules.lieAmong) {
    const { trusted, suspects } = candidatesOf(rules, earlier);
    return { guess, trusted: runsOf(trusted), suspects: runsOf(suspects), ...assessLiarGuess(rules, earlier, guess) };
  }
  const range = earlier.reduce((left, miss) => narrow(left, miss.guess, miss.verdict), rules.range);
  return { guess, trusted: [range], suspects: [], ...assessGuess({ rules, range, used: earlier.length }, guess) };
}

/** There is nothing to grade in a round without a guess. */
export const hasRecap = ({ used }: Round, ending: Ending): boolean => used > 0 || ending === 'strayed';

export function recapOf(round: Round, ending: Ending): Recap {
  const { rules } = round;
  const opening = rules.lieAmong ? liarOpeningValue(rules) : positionValue({ rules, range: rules.range, used: 0 });
  const misses = missesOf(round);
  const guesses = round.guesses.map((guess, used) => assess(rules, misses.slice(0, used), guess));
  // A guess that loses the round by being outside the range is worth nothing.
  const unlisted = ending === 'strayed' ? { skill: 0, givenAway: opening } : (round.laterGrade ?? BEST_PLAY);
  const grade = guesses.map((guess) => guess.grade).reduce(combined, unlisted);
  const isAbandoned = ending === 'quit' || ending === 'timed-out';
  return {
    guesses,
    skillPercent: grade.givenAway === 0 ? 100 : Math.min(99, Math.round(grade.skill * 100)),
    // Adding 0 turns -0 into 0.
    luck: isAbandoned ? undefined : Math.round(finalScore(round, ending) - opening + grade.givenAway) + 0,
  };
}
