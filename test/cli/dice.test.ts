import { expect, test } from 'vitest';
import { FAIR_DICE } from '../../src/cli/dice.ts';

// Fair dice miss one of three numbers in 300 draws about once in 10^52 runs.
test('the real dice draw both ends of a range, and nothing outside it', () => {
  const draws = Array.from({ length: 300 }, () => FAIR_DICE.pick({ low: 1, high: 3 }));
  expect(new Set(draws)).toEqual(new Set([1, 2, 3]));
});
