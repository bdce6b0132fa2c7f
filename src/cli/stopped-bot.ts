import type { Deps } from '../steps/scope.ts';
import type { Store } from '../store/store.ts';
import { FAIR_DICE } from './dice.ts';

/** These dependencies describe a bot that has never connected, so no game times out during an erasure. */
export const stoppedBot = (store: Store): Deps => ({
  store,
  now: Date.now,
  dice: FAIR_DICE,
  roundTimeoutMs: Number.POSITIVE_INFINITY,
  lastConfirmedAt: () => 0,
  uptimeIn: () => ({
    runningSince: Date.now(),
    connectedSince: undefined,
    isInServer: true,
    postFailedAt: 0,
    isPostFailing: false,
    isPermittedToPost: false,
  }),
});
