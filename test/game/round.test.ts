import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains } from '../../src/game/range.ts';
import { newRound, playGuess } from '../../src/game/round.ts';
import { customRules, PRESETS, scoreFor, winnableSecrets } from '../../src/game/rules.ts';
import { hasSeen, withSeen } from '../../src/game/seen.ts';

test('the range always holds the secret, and only a judged guess is counted', () => {
  fc.assert(
    fc.property(fc.nat(100), fc.array(fc.nat(120)), (secret, guesses) => {
      let round = newRound(PRESETS.easy, secret);
      for (const guess of guesses) {
        const step = playGuess(round, guess);
        expect(contains(step.round.range, secret)).toBe(true);
        expect(step.round.used - round.used).toBe(contains(round.range, guess) ? 1 : 0);
        if (step.result !== 'free' && step.result !== 'miss') break;
        round = step.round;
      }
    }),
  );
});

test.each([
  ['easy', 101],
  ['hard', 31],
  ['hell', 7],
  ['oneshot', 1],
])('halving wins %s for %i secrets, as its card says', (mode, wins) => {
  const rules = PRESETS[mode];
  let won = 0;
  for (let secret = rules.range.low; secret <= rules.range.high; secret++) {
    let step = { result: 'miss', round: newRound(rules, secret) };
    while (step.result === 'miss') step = playGuess(step.round, (step.round.range.low + step.round.range.high) >> 1);
    if (step.result === 'won') won++;
  }
  expect([won, winnableSecrets(rules)]).toEqual([wins, wins]);
});

test('a score rounds halves up', () => {
  expect([scoreFor(PRESETS.easy, 8), scoreFor(PRESETS.easy, 7), scoreFor(customRules(10), 4)]).toEqual([13, 14, 3]);
});

test('custom rules exist from 2 to a billion', () => {
  expect([2, 3, 1e9].map((max) => customRules(max).guessLimit)).toEqual([1, 1, 5e8]);
  expect([1, 0, -5, 2.5, 1e9 + 1, Number.NaN].map(customRules).filter(Boolean)).toEqual([]);
});

test('a round stays small however many guesses it takes', () => {
  let round = newRound(customRules(1e9), 1e9);
  for (let guess = 1; guess <= 5000; guess++) round = playGuess(round, guess).round;
  expect(round.used).toBe(5000);
  expect(JSON.stringify(round).length).toBeLessThan(700);
});

test('a late message counts as new, unless it was just seen or is older than the round', () => {
  const seen = Array.from({ length: 50 }, (_, index) => String(2000 + index)).reduce(
    (all, id) => withSeen(all, id),
    ['990'],
  );
  expect(['1000', '2049', '990', '99'].map((id) => hasSeen(seen, id))).toEqual([false, true, true, true]);
  expect(seen).toHaveLength(13);
});
