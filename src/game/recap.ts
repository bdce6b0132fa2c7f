import { BEST_PLAY, bestGuess, combined, gradeOf, positionValue } from './grading.ts';
import { narrow, type Range } from './range.ts';
import { type Ending, finalScore, type Round } from './round.ts';

export interface ReviewedGuess {
  /** The range when it was made. */
  readonly range: Range;
  readonly guess: number;
  /** The guess itself, if none was better. */
  readonly best: number;
}

export interface Recap {
  readonly guesses: readonly ReviewedGuess[];
  readonly skillPercent: number;
  readonly luck: number;
}

export function recapOf(round: Round, ending: Ending): Recap {
  const { rules, hints } = round;
  const opening = positionValue({ rules, range: rules.range, used: 0 });
  // A guess that loses the round by straying is worth nothing.
  let grade = ending === 'strayed' ? { skill: 0, givenAway: opening } : (round.laterGrade ?? BEST_PLAY);
  let range = rules.range;
  const guesses: ReviewedGuess[] = [];
  for (const [used, guess] of round.guesses.entries()) {
    const own = gradeOf({ rules, range, used }, guess);
    guesses.push({ range, guess, best: own.givenAway === 0 ? guess : bestGuess(range) });
    grade = combined(grade, own);
    const hint = hints[used];
    if (hint) range = narrow(range, guess, hint);
  }
  return {
    guesses,
    skillPercent: grade.givenAway === 0 ? 100 : Math.min(99, Math.round(grade.skill * 100)),
    // Adding 0 turns -0 into 0.
    luck: Math.round(finalScore(round, ending) - opening + grade.givenAway) + 0,
  };
}
