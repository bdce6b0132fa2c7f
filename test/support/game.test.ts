import { expect, test } from 'vitest';
import { startGame } from './game.ts';

test('the tests do not take a crash for silence', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  game.running.bot.deps.store.transact = async () => {
    throw new TypeError('a bug');
  };
  await expect(alice.say('only chatting')).rejects.toThrow('not to contain');
});
