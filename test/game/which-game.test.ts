import { expect, test } from 'vitest';
import { meaningOfNumber } from '../../src/steps/games/which-game.ts';

const [duel, race, giveaway, timedOut] = ['duel', 'race', 'giveaway', 'timed out'].map((name) => ({ name }));
const round = { name: 'round' };
const paused = { name: 'round', isPaused: true };
const idleDaily = { name: 'idle daily' };

// Each row is what a member has in one channel, and what a number that they type there means.
test.each([
  [{ round }, 'guess', round],
  [{ race }, 'guess', race],
  [{ duel }, 'guess', duel],

  // A duel comes first, then a round that is not paused, and then the race.
  [{ duel, round }, 'guess', duel],
  [{ duel, round: paused }, 'guess', duel],
  [{ round, race }, 'guess', round],
  [{ round: paused, race }, 'guess', race],

  // A paused round takes no number, even when it is alone.
  [{ round: paused }, 'paused', paused],
  [{ round: paused, giveaway }, 'paused', paused],

  // A giveaway never takes a number. It is mentioned only if no other game has an answer.
  [{ round, giveaway }, 'guess', round],
  [{ race, giveaway }, 'guess', race],
  [{ giveaway }, 'not-entered', giveaway],

  // A round that was left is mentioned once, if no game takes the number.
  [{ timedOut, giveaway }, 'timed-out', timedOut],
  [{ timedOut, race }, 'guess', race],
  [{ idleDaily, giveaway }, 'idle-daily', idleDaily],
  [{ idleDaily, race }, 'guess', race],
  [{ idleDaily: { wasTold: true } }, 'no-game', undefined],

  [{}, 'no-game', undefined],
])('with %j, a number means %s', (situation, expectedKind, expectedGame) => {
  const { kind, ...about } = meaningOfNumber(situation);
  expect([kind, Object.values(about)[0]]).toEqual([expectedKind, expectedGame]);
});
