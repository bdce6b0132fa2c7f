import { type Range, sizeOf } from './range.ts';
import { type Rules, scoreFor } from './rules.ts';

export interface Position {
  readonly rules: Rules;
  readonly range: Range;
  readonly used: number;
}

/** How one guess, or a run of them, compares with best play. */
export interface Grade {
  /** From 0 to 1: the value of the guess over the value of the best. */
  readonly skill: number;
  /** The expected score that was lost compared with best play. It is exactly 0 for best play. */
  readonly givenAway: number;
}

export interface Assessment {
  readonly grade: Grade;
  /** The best guess. This is the player's own guess if none was better. */
  readonly best: number;
}

export const BEST_PLAY: Grade = { skill: 1, givenAway: 0 };

export const combined = (a: Grade, b: Grade): Grade => ({
  skill: a.skill * b.skill,
  givenAway: a.givenAway + b.givenAway,
});

export const bestGuess = ({ low, high }: Range): number => Math.floor((low + high) / 2);

/**
 * The scores that best play makes on `size` possible secrets, added up. It fills a binary tree level by level: one
 * secret is found by the next guess, two by the one after, and so on. For a billion secrets the sum passes 2^53.
 */
export function bestTotal(rules: Rules, size: number, used: number): bigint {
  let total = 0n;
  for (let [left, level, guess] = [size, 1, used + 1]; left > 0 && guess <= rules.guessLimit; level *= 2, guess++) {
    const found = Math.min(left, level);
    total += BigInt(found) * BigInt(scoreFor(rules, guess));
    left -= found;
  }
  return total;
}

/** The expected score under best play. */
export const positionValue = ({ rules, range, used }: Position): number =>
  Number(bestTotal(rules, sizeOf(range), used)) / sizeOf(range);

export function gradeOf({ rules, range, used }: Position, guess: number): Grade {
  const best = bestTotal(rules, sizeOf(range), used);
  const made =
    BigInt(scoreFor(rules, used + 1)) +
    bestTotal(rules, guess - range.low, used + 1) +
    bestTotal(rules, range.high - guess, used + 1);
  return { skill: Number(made) / Number(best), givenAway: Number(best - made) / sizeOf(range) };
}

export function assessGuess(position: Position, guess: number): Assessment {
  const grade = gradeOf(position, guess);
  return { grade, best: grade.givenAway === 0 ? guess : bestGuess(position.range) };
}
