import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { must } from './checks/breach.ts';
import { replay, shrink, simulate } from './simulate.ts';
import { EVENTS } from './tally.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const REPLAYS = new URL('replays/', import.meta.url);

test('10,000 moves break no rule, and reach every limit and every kind of event', { timeout: 300_000 }, async () => {
  const tallies = [];
  for (const seed of SEEDS) {
    const { breach, tally } = await simulate(seed, 1000);
    expect(breach?.message, `npm run simulate -- --seed ${seed} --moves 1000`).toBeUndefined();
    tallies.push(tally.counts);
  }
  expect(EVENTS.filter((event) => tallies.every((counts) => counts[event] === 0))).toEqual([]);
});

test.each(readdirSync(REPLAYS))('the replay %s breaks no rule', async (file) => {
  const { breach } = await replay(readFileSync(new URL(file, REPLAYS), 'utf8').trim().split('\n'));
  expect(breach?.message).toBeUndefined();
});

test('a seed gives the same hash each time, and another seed gives another', async () => {
  const { hash } = await simulate(6, 400);
  expect(hash).toMatch(/^[\da-f]{32}$/);
  expect((await simulate(6, 400)).hash).toBe(hash);
  expect((await simulate(7, 400)).hash).not.toBe(hash);
});

test('a broken rule is shrunk to the few moves that break it', { timeout: 120_000 }, async () => {
  const observer = { reached: (event) => must(event !== 'rounds quit', 'a round was given up') };
  const cause = ['1 alice #games /guess start hard', '2 alice #games /guess quit'];
  const noise = Array.from({ length: 20 }, (_, index) => `${index + 3} bob #lobby /guess start easy`);
  const { lines, breach } = await shrink(
    await replay(
      cause.flatMap((line) => [...noise, line]),
      observer,
    ),
    observer,
  );
  expect(lines).toEqual(cause);
  expect((await replay(lines, observer)).breach.what).toBe(breach.what);
});
