import { type Shards, shardOf } from '../discord/gateway/client.ts';
import { type Backend, EmptiedError } from '../store/backend.ts';
import { recordOwner, refuseEmptied, refuseOtherApplication } from '../store/owner.ts';
import { Store } from '../store/store.ts';
import { withTimeLimits } from '../store/time-limits.ts';
import { backUpBeforeUpgrade } from './backups/upgrade.ts';
import { databaseFailure } from './database.ts';
import type { Failure } from './failure.ts';
import type { Log } from './log.ts';

const CHECK_EVERY_MS = 2000;
const LOST_WRITES =
  'Redis has lost writes that it had confirmed, as it does when it restarts from an older snapshot. The bot goes on ' +
  'from what Redis holds. Set "appendonly yes" and "appendfsync always"';

export interface Claimed {
  readonly store: Store;
  /** Resolves if another process takes the shards over, or the store is emptied. */
  readonly lost: Promise<Failure>;
  stopWatching(): void;
}

/** Opens the store, and makes this process the only one that writes data for the servers on its shards. */
export async function claimStore(
  url: string,
  backend: Backend,
  shards: Shards,
  applicationId: string,
  log: Log,
): Promise<Claimed> {
  let store: Store | undefined;
  let onLost!: (error: Error) => void;
  const lost = new Promise<Failure>((resolve) => {
    onLost = (error) => resolve(databaseFailure(url, error));
  });
  const onRegained = async (hasLostWrites: boolean): Promise<void> => {
    await refuseEmptied(backend);
    if (hasLostWrites) log.warn(LOST_WRITES);
    store?.markCacheStale();
  };

  try {
    const timed = withTimeLimits(backend);
    await refuseOtherApplication(timed, applicationId);
    await backend.claim(shards, { onLost, onRegained });
    await backUpBeforeUpgrade(url, backend, log);
    await recordOwner(timed, applicationId);
    store = await Store.open(backend, (guildId) => shards.ids.includes(shardOf(guildId, shards)));
    // Other errors are ignored here: they mean an outage, which is logged when a member's move fails.
    const check = (): unknown => refuseEmptied(timed).catch((error) => error instanceof EmptiedError && onLost(error));
    const timer = setInterval(check, CHECK_EVERY_MS);
    return { store, lost, stopWatching: () => clearInterval(timer) };
  } catch (error) {
    throw databaseFailure(url, error);
  }
}
