import { eraseEverywhere } from '../actions/forget.ts';
import type { Deps } from '../steps/scope.ts';
import { Store } from '../store/store.ts';
import { backUpBeforeUpgrade } from './backups/upgrade.ts';
import { claimAll, locationOf, refuseMissing, withDatabase } from './database.ts';
import { FAIR_DICE } from './dice.ts';
import { readEnv } from './env-file.ts';
import { CONSOLE_LOG } from './log.ts';
import { readDatabaseUrl } from './settings.ts';

/** Erases a person's data in every server. The bot must be stopped first. */
export async function erase(userId: string): Promise<void> {
  const url = readDatabaseUrl(readEnv());
  refuseMissing(url);
  const servers = await withDatabase(url, async (backend) => {
    await claimAll(backend);
    await backUpBeforeUpgrade(url, backend, CONSOLE_LOG);
    return eraseEverywhere(stoppedBot(await Store.open(backend)), userId);
  });
  console.log(
    `Found that person in ${servers} ${servers === 1 ? 'server' : 'servers'} of ${locationOf(url)}, and erased them.`,
  );
  console.log('Their id may remain in a block, a log entry or an open giveaway. Earlier backups still contain it.');
}

/** These dependencies describe a bot that has never connected, so no game times out during the erasure. */
const stoppedBot = (store: Store): Deps => ({
  store,
  now: Date.now,
  dice: FAIR_DICE,
  roundTimeoutMs: Number.POSITIVE_INFINITY,
  lastConfirmedAt: () => 0,
  uptimeIn: () => ({
    runningSince: Date.now(),
    connectedSince: undefined,
    postFailedAt: 0,
    isPostFailing: false,
    isPermittedToPost: false,
  }),
});
