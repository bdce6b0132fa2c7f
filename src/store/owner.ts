import { type Backend, dataOf, EmptiedError, hasRecords, UnusableStoreError, withFormat } from './backend.ts';
import { OWNER_KEY } from './keys.ts';

type Reader = Pick<Backend, 'get'>;

async function ownerOf(backend: Reader): Promise<string | undefined> {
  const owner = await backend.get(OWNER_KEY);
  return owner && (dataOf(OWNER_KEY, owner) as { applicationId?: string }).applicationId;
}

/** Refuses another application's store. The bot erases the data of servers that it is not in, which could be all. */
export async function refuseOtherApplication(backend: Reader, applicationId: string): Promise<void> {
  const owner = await ownerOf(backend);
  if (owner === undefined || owner === applicationId) return;
  throw new UnusableStoreError(
    `it belongs to another application (${owner}) than that of DISCORD_TOKEN (${applicationId}). Use its own token, ` +
      'or another store. To move the data to this application, restore a backup of it into an empty store',
  );
}

export const recordOwner = (backend: Pick<Backend, 'write'>, applicationId: string): Promise<void> =>
  backend.write(new Map([[OWNER_KEY, withFormat({ applicationId })]]));

/** The bot records the owner when it starts, so a store that has no owner afterwards has been emptied. */
export async function refuseEmptied(backend: Reader): Promise<void> {
  if ((await ownerOf(backend)) === undefined) throw new EmptiedError();
}

/** Whether the store has never been used. One whose last server the bot has erased still has its `owner` record. */
export const isUnused = async (backend: Pick<Backend, 'get' | 'page'>): Promise<boolean> =>
  !(await backend.get(OWNER_KEY)) && !(await hasRecords(backend));
