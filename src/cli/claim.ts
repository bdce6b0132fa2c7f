import { type Shards, shardOf } from '../discord/client.ts';
import type { Backend } from '../store/backend.ts';
import { Store } from '../store/store.ts';
import { databaseFailure } from './database.ts';
import type { Failure } from './failure.ts';

/** Makes this process the only writer of its shards' servers. `lost` resolves if another takes them over. */
export async function claimStore(
  url: string,
  backend: Backend,
  shards: Shards,
): Promise<{ store: Store; lost: Promise<Failure> }> {
  let store: Store | undefined;
  let fail: (failure: Failure) => void;
  const lost = new Promise<Failure>((resolve) => {
    fail = resolve;
  });
  try {
    await backend.claim(shards, {
      onLost: (error) => fail(databaseFailure(url, error)),
      onRegained: () => store?.distrustMemory(),
    });
    store = await Store.open(backend, (guildId) => shards.ids.includes(shardOf(guildId, shards)));
    return { store, lost };
  } catch (error) {
    throw databaseFailure(url, error);
  }
}
