import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dailyRules } from '../../src/game/daily.ts';
import { allOf, candidatesOf } from '../../src/game/liar.ts';
import { assessLiarGuess, liarOpeningValue, prepareLiarGrading } from '../../src/game/liar-grading.ts';
import { numbersIn } from '../../src/game/range.ts';
import { recapOf } from '../../src/game/recap.ts';
import { finalScore, missesOf, newRound, playGuess } from '../../src/game/round.ts';
import { PRESETS, scoreFor } from '../../src/game/rules.ts';

const rulesOf = (low, high, guessLimit, lieAmong) => ({ mode: 'liar', range: { low, high }, guessLimit, lieAmong });

const casesOf = (rules) =>
  numbersIn(rules.range).flatMap((secret) =>
    numbersIn({ low: 1, high: rules.lieAmong }).map((lieAt) => ({ secret, lieAt })),
  );

const hintIn = ({ secret, lieAt }, guess, used) => (guess > secret !== (lieAt === used + 1) ? 'high' : 'low');

/** Knows nothing of trust or suspects: it tries every guess against every secret and place. */
function bruteTotals(rules, cases, used, worth = scoreFor) {
  const secrets = [...new Set(cases.map(({ secret }) => secret))];
  const best = (left) =>
    used + 1 < rules.guessLimit ? Math.max(0, ...bruteTotals(rules, left, used + 1, worth).values()) : 0;
  return new Map(
    secrets.map((guess) => {
      const missed = cases.filter(({ secret }) => secret !== guess);
      const [high, low] = ['high', 'low'].map((hint) =>
        best(missed.filter((one) => hintIn(one, guess, used) === hint)),
      );
      return [guess, (cases.length - missed.length) * worth(rules, used + 1) + high + low];
    }),
  );
}

function playOut(rules, { secret, lieAt }, choose) {
  for (let round = newRound(rules, secret, lieAt); ; ) {
    const step = playGuess(round, choose(round));
    if (step.result !== 'miss') return step;
    round = step.round;
  }
}

const bestPlay = (round) => {
  const misses = missesOf(round);
  return assessLiarGuess(round.rules, misses, allOf(candidatesOf(round.rules, misses))[0]).best;
};

test.each([
  [rulesOf(1, 3, 2, 2), 4, 10],
  [rulesOf(1, 5, 3, 3), 11, 35],
  [rulesOf(1, 7, 4, 3), 18, 57],
  [rulesOf(1, 10, 5, 4), 38, 141],
])('every position of %j is graded as a brute force grades it', (rules, wins, total) => {
  const all = casesOf(rules);
  expect(liarOpeningValue(rules)).toBe(total / all.length);
  expect(Math.max(...bruteTotals(rules, all, 0, () => 1).values())).toBe(wins);
  const check = (cases, misses) => {
    const used = misses.length;
    if (cases.length === 0 || used === rules.guessLimit) return;
    const totals = bruteTotals(rules, cases, used);
    const most = Math.max(...totals.values());
    expect(allOf(candidatesOf(rules, misses))).toEqual([...totals.keys()]);
    for (const [guess, made] of totals) {
      const { grade, best } = assessLiarGuess(rules, misses, guess);
      expect([grade, totals.get(best)]).toEqual([
        { skill: made / most, givenAway: (most - made) / cases.length },
        most,
      ]);
      for (const verdict of ['high', 'low']) {
        const fitting = cases.filter((one) => one.secret !== guess && hintIn(one, guess, used) === verdict);
        check(fitting, [...misses, { guess, verdict }]);
      }
    }
  };
  check(all, []);
});

test.each([PRESETS.liar, dailyRules(2)])('best play wins all 606 cases of $mode, for 9,072 points', (rules) => {
  const ends = casesOf(rules).map((one) => playOut(rules, one, bestPlay));
  expect(ends.filter(({ result }) => result === 'won')).toHaveLength(606);
  expect(ends.reduce((sum, { round }) => sum + finalScore(round, 'won'), 0)).toBe(9072);
  expect(liarOpeningValue(rules)).toBe(9072 / 606);
  expect(recapOf(ends[0].round, 'won').skillPercent).toBe(100);
});

test('however it is played, the secret stays a candidate and one early hint at most is false', () => {
  const picks = fc.array(fc.nat(), { minLength: 10, maxLength: 10 });
  fc.assert(
    fc.property(fc.constantFrom(...casesOf(PRESETS.liar)), picks, (one, choices) => {
      const { round } = playOut(PRESETS.liar, one, (open) => {
        const numbers = allOf(candidatesOf(open.rules, missesOf(open)));
        expect(numbers).toContain(one.secret);
        return numbers[choices[open.used] % numbers.length];
      });
      expect(round.hints).toEqual(round.hints.map((_, used) => hintIn(one, round.guesses[used], used)));
    }),
  );
});

test('the tables are built in many small steps, and a grading in between finishes them', () => {
  const rules = { range: { low: 1, high: 10 }, guessLimit: 5, lieAmong: 4, mode: 'liar' };
  const shifted = { ...rules, range: { low: 0, high: 10 } };
  let steps = 0;
  while (prepareLiarGrading(shifted)) steps++;
  expect(steps).toBeGreaterThan(40);
  prepareLiarGrading(rules);
  expect(liarOpeningValue(rules)).toBe(141 / 40);
  expect(prepareLiarGrading(rules)).toBe(false);
});
