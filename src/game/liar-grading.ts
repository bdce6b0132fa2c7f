import { type Assessment, bestTotal } from './grading.ts';
import { allOf, type Candidates, candidatesOf } from './liar.ts';
import { type Miss, sizeOf } from './range.ts';
import { type Rules, scoreFor } from './rules.ts';

/**
 * Computes exact best play in liar mode. A position is four counts: the suspects below the trusted numbers, the trusted
 * numbers, the suspects above them, and the guesses used. The result is the sum of the best scores over every possible
 * pair of secret and lying hint. For a suspect only one hint can be the lie. For a trusted number, any hint that may
 * still be a lie can. If `each` is given, it receives the total for guessing each candidate and then playing best.
 */
type Solver = (below: number, trusted: number, above: number, used: number, each?: number[]) => number;

/** `steps` fills in the solver's tables, a little at a time. `solve` is right only once all of them have been run. */
interface Tables {
  readonly solve: Solver;
  readonly steps: Iterator<void>;
}

function makeTables(rules: Rules): Tables {
  const { lieAmong = 0, guessLimit } = rules;
  const side = sizeOf(rules.range) + 1;
  // The three counts add up to less than `side`, so rows of their true lengths take a sixth of the room of a cube.
  const rowStarts = new Int32Array(side * side + 1);
  for (let row = 0; row < side * side; row++) {
    rowStarts[row + 1] = (rowStarts[row] ?? 0) + Math.max(0, side - Math.floor(row / side) - (row % side));
  }
  const placeOf = (below: number, trusted: number, above: number): number =>
    (rowStarts[below * side + trusted] ?? 0) + above;
  /** One table for each number of guesses used. Totals fit in 16 bits: at most 100 points times 606 cases. */
  const tables = Array.from({ length: guessLimit + 1 }, () => new Uint16Array(rowStarts.at(-1) ?? 0));

  // A guess's total is the sum of three cases: a hit, "too high" and "too low". A hint rules out the suspects that
  // contradict it, and turns the trusted numbers that contradict it into suspects.
  function solve(below: number, trusted: number, above: number, used: number, each?: number[]): number {
    const next = tables[used + 1] as Uint16Array;
    const score = scoreFor(rules, used + 1);
    let best = 0;
    for (let index = 0; index < below + trusted + above; index++) {
      const under = index - below;
      const over = trusted - 1 - under;
      let hit = score;
      let ifHigh: number;
      let ifLow: number;
      if (under < 0) {
        ifHigh = placeOf(index, 0, trusted);
        ifLow = placeOf(-under - 1, trusted, above);
      } else if (over < 0) {
        ifHigh = placeOf(below, trusted, -over - 1);
        ifLow = placeOf(trusted, 0, above + over);
      } else {
        hit = score * (lieAmong - used);
        ifHigh = placeOf(below, under, over);
        ifLow = placeOf(under, over, above);
      }
      const total = hit + (next[ifHigh] ?? 0) + (next[ifLow] ?? 0);
      if (total > best) best = total;
      each?.push(total);
    }
    return best;
  }

  function* fill(): Generator<void> {
    for (let used = guessLimit - 1; used > 0; used--) {
      const table = tables[used] as Uint16Array;
      const honest = Array.from({ length: side }, (_, size) => Number(bestTotal(rules, size, used)));
      for (let below = 0; below < side; below++) {
        for (let trusted = 0; below + trusted < side; trusted++) {
          const mayLie = trusted > 0 && used < lieAmong;
          // A position is worth as much as its mirror image, which halves the work.
          for (let above = below; below + trusted + above < side; above++) {
            const total = mayLie ? solve(below, trusted, above, used) : (honest[below + above] ?? 0);
            table[placeOf(below, trusted, above)] = table[placeOf(above, trusted, below)] = total;
          }
        }
        yield;
      }
    }
  }
  return { solve, steps: fill() };
}

const tablesByRules = new Map<string, Tables>();

function tablesFor(rules: Rules): Tables {
  const key = [rules.range.low, rules.range.high, rules.guessLimit, rules.lieAmong].join();
  const tables = tablesByRules.get(key) ?? makeTables(rules);
  tablesByRules.set(key, tables);
  return tables;
}

/** Does a few milliseconds of the work that the first grading under these rules needs. Returns whether any is left. */
export const prepareLiarGrading = (rules: Rules): boolean => !tablesFor(rules).steps.next().done;

function solverFor(rules: Rules): Solver {
  while (prepareLiarGrading(rules));
  return tablesFor(rules).solve;
}

/** With no trusted number left, the suspects all count as below. */
function countsOf({ trusted, suspects }: Candidates): [below: number, trusted: number, above: number] {
  const above = suspects.filter((suspect) => suspect > (trusted[0] ?? Number.POSITIVE_INFINITY)).length;
  return [suspects.length - above, trusted.length, above];
}

/** The expected score under best play. */
export function liarOpeningValue(rules: Rules): number {
  const size = sizeOf(rules.range);
  const places = rules.lieAmong ?? 0;
  const solve = solverFor(rules);
  return solve(0, size, 0, 0) / (size * places);
}

export function assessLiarGuess(rules: Rules, earlier: readonly Miss[], guess: number): Assessment {
  const candidates = candidatesOf(rules, earlier);
  const used = earlier.length;
  const [numbers, [below, trusted, above], solve] = [allOf(candidates), countsOf(candidates), solverFor(rules)];
  const totals: number[] = [];
  const most = solve(below, trusted, above, used, totals);
  const made = totals[numbers.indexOf(guess)] ?? 0;
  const bests = numbers.filter((_, index) => totals[index] === most);
  const cases = below + above + trusted * ((rules.lieAmong ?? 0) - used);
  return {
    best: made === most ? guess : (bests[bests.length >> 1] ?? guess),
    grade: { skill: made / most, givenAway: (most - made) / cases },
  };
}
