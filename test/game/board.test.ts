import fc from 'fast-check';
import { expect, test } from 'vitest';
import { improvesOn, withRow } from '../../src/game/board.ts';

test('a board is each member’s best, the earlier of equals first, cut at 100', () => {
  const wins = fc.array(fc.record({ userId: fc.nat(150).map(String), score: fc.integer({ min: 1, max: 20 }) }), {
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(wins, (played) => {
      const board = played.reduce((rows, row) => (improvesOn(rows, row) ? withRow(rows, row) : rows), []);
      const sorted = played.toSorted((a, b) => b.score - a.score);
      const bests = sorted.filter((row) => sorted.find(({ userId }) => userId === row.userId) === row);
      expect(board).toEqual(bests.slice(0, 100));
    }),
    { numRuns: 60 },
  );
});
