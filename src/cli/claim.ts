import { type Shards, shardOf } from '../discord/gateway/client.ts';
import { type Backend, EmptiedError, readMeta } from '../store/backend.ts';
import { recordOwner, refuseEmptied, refuseStranger } from '../store/owner.ts';
import { Store } from '../store/store.ts';
import { withTimeLimits } from '../store/time-limits.ts';
import { databaseFailure } from './database.ts';
import type { Failure } from './failure.ts';

const CHECK_EVERY_MS = 2000;

export interface Claimed {
  readonly store: Store;
  readonly isNew: boolean;
  /** Resolves if another process takes the shards over, or the store is emptied. */
  readonly lost: Promise<Failure>;
  stopWatching(): void;
}

/** Makes this process the only writer of its shards' servers. */
export async function claimStore(
  url: string,
  backend: Backend,
  shards: Shards,
  applicationId: string,
): Promise<Claimed> {
  let store: Store | undefined;
  let onLost!: (error: Error) => void;
  const lost = new Promise<Failure>((resolve) => {
    onLost = (error) => resolve(databaseFailure(url, error));
  });
  const onRegained = async (): Promise<void> => {
    await refuseEmptied(backend);
    store?.distrustMemory();
  };

  try {
    const timed = withTimeLimits(backend);
    const isNew = (await readMeta(timed)) === undefined;
    await refuseStranger(timed, applicationId);
    await backend.claim(shards, { onLost, onRegained });
    await recordOwner(timed, applicationId);
    store = await Store.open(backend, (guildId) => shards.ids.includes(shardOf(guildId, shards)));
    // Any other failure is an outage, which the members' moves report.
    const check = (): unknown => refuseEmptied(timed).catch((error) => error instanceof EmptiedError && onLost(error));
    const timer = setInterval(check, CHECK_EVERY_MS);
    return { store, isNew, lost, stopWatching: () => clearInterval(timer) };
  } catch (error) {
    throw databaseFailure(url, error);
  }
}
