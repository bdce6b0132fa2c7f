import { describe, expect, test } from 'vitest';
import { KNOWN_FAULTS } from './known-faults.ts';
import { replay, simulate } from './simulate.ts';

const SEEDS = [1, 2, 3, 4, 5];

test('5,000 moves break no rule, and every kind of event happens', { timeout: 300_000 }, async () => {
  const tallies = [];
  for (const seed of SEEDS) {
    const { breach, tally } = await simulate(seed, 1000);
    expect(breach?.message, `npm run simulate -- --seed ${seed} --moves 1000`).toBeUndefined();
    tallies.push(tally.counts);
  }
  const never = Object.keys(tallies[0]).filter((event) => tallies.every((counts) => counts[event] === 0));
  expect(never).toEqual([]);
});

test('a seed replays exactly, and another does not', async () => {
  const { hash } = await simulate(6, 300);
  expect(hash).toMatch(/^[\da-f]{32}$/);
  expect((await simulate(6, 300)).hash).toBe(hash);
  expect((await simulate(7, 300)).hash).not.toBe(hash);
});

describe.each(KNOWN_FAULTS)('the known fault that $name', (fault) => {
  const breachOf = async () => (await replay(fault.moves, undefined, [])).breach?.what;

  test('breaks the rule that it is known for', async () => expect(await breachOf()).toBe(fault.breach));

  test.fails('is mended', async () => expect(await breachOf()).toBeUndefined());
});
