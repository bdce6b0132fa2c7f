import { expect, onTestFinished, test } from 'vitest';
import { must } from './rules/breach.ts';
import { RULES } from './rules/index.ts';
import { replay, shrink, simulate } from './simulate.ts';

const SEEDS = [1, 2, 3, 4, 5, 7];

test('6,000 moves break no rule, and every kind of event happens', { timeout: 300_000 }, async () => {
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

test('a broken rule is shrunk to the few moves that break it', { timeout: 120_000 }, async () => {
  RULES.push(({ begun }) => must(!begun.some(({ kind }) => kind === 'duel'), 'a duel began'));
  onTestFinished(() => RULES.pop());
  const { lines, breach } = await shrink(await simulate(5, 1000));
  expect(lines).toHaveLength(2);
  expect((await replay(lines)).breach.what).toBe(breach.what);
});
