import { expect, test } from 'vitest';
import { DUEL_RANGE, playDuelGuess, rangeOf } from '../../src/game/duel.ts';
import { numbersIn } from '../../src/game/range.ts';

function winnerOf(secrets, turn) {
  for (let duel = { players: ['halver', 'counter'], ranges: [DUEL_RANGE, DUEL_RANGE], secrets, turn }; ; ) {
    const { low, high } = rangeOf(duel, duel.turn);
    const step = playDuelGuess(duel, duel.turn, duel.turn === 'halver' ? (low + high) >> 1 : low);
    if (step.result === 'won') return duel.turn;
    duel = step.duel;
  }
}

test('over every pair of secrets and either start, halving beats counting up 95 times in 100', () => {
  const numbers = numbersIn(DUEL_RANGE);
  const winners = numbers.flatMap((a) =>
    numbers.flatMap((b) => ['halver', 'counter'].map((turn) => winnerOf([a, b], turn))),
  );
  expect(Math.round((100 * winners.filter((winner) => winner === 'halver').length) / winners.length)).toBe(95);
});
