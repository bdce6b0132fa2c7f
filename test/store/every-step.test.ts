import { describe, expect, test } from 'vitest';
import { guessByCommand } from '../../src/actions/moves.ts';
import { startRound } from '../../src/actions/start.ts';
import { StoreError } from '../../src/store/backend.ts';
import { Store } from '../../src/store/store.ts';
import { connect, dump, STORES } from '../support/stores.ts';

const dice = { pick: () => 15, salt: () => '0' };
const depsOf = async (backend) => ({
  store: await Store.open(backend),
  now: () => 0,
  dice,
  lastConfirmedAt: () => 0,
  uptimeIn: () => ({}),
  roundTimeoutMs: 1000,
});
const hit = (deps, actor) => guessByCommand(deps, actor, { kind: 'number', value: 15 });

/** Wraps the real backend so that the nth call after `arm` fails, either before or after it takes effect. */
function sabotaged(backend, isAfterEffect) {
  let callsLeft = Number.POSITIVE_INFINITY;
  const wrap =
    (call) =>
    async (...args) => {
      if (--callsLeft !== 0) return call(...args);
      if (isAfterEffect) await call(...args);
      throw new Error('sabotage');
    };
  const { get, write, page } = backend;
  return { ...backend, get: wrap(get), write: wrap(write), page: wrap(page), arm: (nth) => (callsLeft = nth) };
}

// Oneshot ranks by total, so a win that counted twice would show.
describe.each(STORES)('on $kind, a win counts once', ({ newUrl, skip }) => {
  test.skipIf(skip).each([
    ['a failure before', false, false],
    ['a failure after', true, false],
    ['the loss of the process before', false, true],
    ['the loss of the process after', true, true],
  ])('through %s each step', async (_, isAfterEffect, isKilled) => {
    const url = await newUrl();
    const backend = await connect(url);
    let steps = 0;
    for (let isAnnounced = false; !isAnnounced; ) {
      const guildId = String(++steps);
      const [rival, actor] = ['8', '9'].map((userId) => ({ guildId, channelId: '1', userId, name: 'x', eventId: '1' }));
      const before = await depsOf(backend);
      for (const player of [rival, actor]) await startRound(before, player, 'oneshot', 0);
      await hit(before, rival);

      const faulty = sabotaged(backend, isAfterEffect);
      const deps = await depsOf(faulty);
      faulty.arm(steps);
      const result = await hit(deps, actor).catch((error) => error);
      faulty.arm(0);
      isAnnounced = !(result instanceof StoreError);

      const state = async () => {
        const data = await dump(url);
        return {
          isOpen: `${guildId}:live:round:9` in data,
          tally: data[`${guildId}:member:9`].tallies.oneshot?.score,
          board: data[`${guildId}:board:oneshot`].rows.map(({ userId, score }) => `${userId}: ${score}`),
        };
      };
      const counted = { isOpen: false, tally: 20, board: ['8: 20', '9: 20'] };
      const untouched = { isOpen: true, tally: undefined, board: ['8: 20'] };
      expect(isAnnounced ? [counted] : [counted, untouched]).toContainEqual(await state());
      await hit(isKilled ? await depsOf(backend) : deps, actor);
      expect(await state()).toEqual(counted);
    }
    expect(steps).toBeGreaterThan(3);
  });
});
