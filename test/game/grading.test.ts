import { expect, test } from 'vitest';
import { bestGuess, gradeOf, positionValue } from '../../src/game/grading.ts';
import { recapOf } from '../../src/game/recap.ts';
import { newRound, playGuess } from '../../src/game/round.ts';
import { customRules, PRESETS } from '../../src/game/rules.ts';

/** Tries every guess in every position. Totals are over all secrets, so they are whole numbers. */
function bruteForce({ range, guessLimit }) {
  const known = new Map();
  const ofGuess = (size, used, below) =>
    Math.round(range.high / (used + 1)) + best(below, used + 1) + best(size - below - 1, used + 1);
  function best(size, used) {
    if (size === 0 || used === guessLimit) return 0;
    const key = `${size} ${used}`;
    if (!known.has(key))
      known.set(key, Math.max(...Array.from({ length: size }, (_, below) => ofGuess(size, used, below))));
    return known.get(key);
  }
  return { best, ofGuess };
}

test('the closed form agrees with a search of every small range, limit and guess', () => {
  const disagreements = [];
  for (let high = 1; high <= 33; high++) {
    for (let guessLimit = 1; guessLimit <= 7; guessLimit++) {
      const rules = { mode: 'custom', range: { low: 1, high }, guessLimit };
      const search = bruteForce(rules);
      for (let used = 0; used < Math.min(guessLimit, high); used++) {
        for (let size = 1; size <= high - used; size++) {
          const position = { rules, range: { low: 1, high: size }, used };
          const best = search.best(size, used);
          const isRight =
            positionValue(position) === best / size &&
            search.ofGuess(size, used, bestGuess(position.range) - 1) === best &&
            Array.from({ length: size }).every(
              (_, below) => gradeOf(position, below + 1).skill === search.ofGuess(size, used, below) / best,
            );
          if (!isRight) disagreements.push(position);
        }
      }
    }
  }
  expect(disagreements).toEqual([]);
});

test('easy is worth 1928/101 points', () => {
  expect(positionValue({ rules: PRESETS.easy, range: PRESETS.easy.range, used: 0 })).toBe(1928 / 101);
});

function play(rules, secret, choose) {
  let step = { result: 'miss', round: newRound(rules, secret) };
  while (step.result === 'miss') step = playGuess(step.round, choose(step.round.range, step.round.used));
  return recapOf(step.round, step.result);
}

test('halving a billion is best play', () => {
  expect(play(customRules(1e9), 123_456_789, bestGuess).skillPercent).toBe(100);
});

test('the smallest mistake scores under 100%', () => {
  const recap = play(customRules(1e9), 123_456_789, (range, used) => (used ? bestGuess(range) : 2 ** 28 - 1));
  expect([recap.skillPercent, recap.guesses[0].best]).toEqual([99, 500_000_000]);
});

test('a guess as good as the middle is a best guess', () => {
  const recap = play(PRESETS.easy, 3, (range, used) => (used ? bestGuess(range) : 40));
  expect([recap.skillPercent, recap.guesses[0].best]).toEqual([100, 40]);
});

test('luck averages out over the secrets, however badly one plays', () => {
  for (const choose of [bestGuess, ({ low }) => low, ({ low, high }) => low + Math.floor((high - low) / 5)]) {
    const lucks = Array.from({ length: 101 }, (_, secret) => play(PRESETS.normal, secret, choose).luck);
    expect(Math.abs(lucks.reduce((sum, luck) => sum + luck) / 101)).toBeLessThan(0.5);
  }
});

test('guesses past the kept ones still count', () => {
  const rules = customRules(1000);
  const search = bruteForce({ ...rules, guessLimit: 80 });
  let [skill, givenAway] = [1, 0];
  for (let used = 0; used < 60; used++) {
    const size = 1000 - used;
    skill *= search.ofGuess(size, used, 0) / search.best(size, used);
    givenAway += (search.best(size, used) - search.ofGuess(size, used, 0)) / size;
  }
  expect(play(rules, 60, ({ low }) => low)).toMatchObject({
    skillPercent: Math.round(skill * 100),
    luck: Math.round(17 - search.best(1000, 0) / 1000 + givenAway),
  });
});

test('straying in a oneshot is no skill and no luck', () => {
  expect(play(PRESETS.oneshot, 15, () => 99)).toMatchObject({ skillPercent: 0, luck: 0 });
});
