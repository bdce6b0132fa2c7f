import { Keyv, type KeyvStoreAdapter } from 'keyv';
import type { Backend, KeyedRecord, Stored } from '../backend.ts';
import type { KeyRange } from '../keys.ts';
import type { TimedBackend } from '../time-limits.ts';

/** A key, and its value in keyv's envelope. */
export interface KeyvRow {
  readonly key: string;
  readonly value: string;
}

/** A keyv adapter, extended with atomic writes and paging. */
export interface AtomicAdapter extends KeyvStoreAdapter {
  /** The write is atomic, and is durable once it resolves. A row with `NO_VALUE` deletes its key. */
  setMany(rows: KeyvRow[]): Promise<void>;
  /** Returns rows in key order. */
  page(span: KeyRange, limit: number): Promise<KeyvRow[]>;
  guildIdsIn: Backend['guildIdsIn'];
}

/** What keyv hands an adapter for an entry that has no value. */
export const NO_VALUE = JSON.stringify({ value: undefined });

/** No release has format 0, so reading this record's data throws. */
const UNPARSABLE: Stored = { format: 0, data: {} };

/** Text that cannot be parsed becomes a marker, so that it neither fails a whole page nor looks like a missing key. */
function envelopeIn(text: string): { value: Stored } {
  try {
    const { value } = JSON.parse(text) as { value: Stored };
    return { value: Number.isInteger(value.format) ? value : UNPARSABLE };
  } catch {
    return { value: UNPARSABLE };
  }
}

export const recordOf = ({ key, value }: KeyvRow): KeyedRecord => [key, envelopeIn(value).value];

/** No key has a TTL, because keyv deletes an expired key when reading it, and that could delete a newer write. */
export function throughKeyv(adapter: AtomicAdapter): TimedBackend {
  const keyv = new Keyv<Stored>(adapter, {
    namespace: adapter.namespace,
    useKeyPrefix: false,
    // Keyv's own serializer would rewrite any string that starts with a colon.
    serialize: JSON.stringify,
    deserialize: envelopeIn as <Value>(text: string) => { value: Value },
    // Without this a failed read looks like a missing key, and a failed write resolves.
    throwOnErrors: true,
  });
  return {
    get: (key) => keyv.get(key),
    getMany: (keys) => keyv.getMany(keys),
    async write(changes) {
      await keyv.setMany([...changes].map(([key, value]) => ({ key, value })));
    },
    page: async (span, limit) => (await adapter.page(span, limit)).map(recordOf),
    guildIdsIn: (span, limit) => adapter.guildIdsIn(span, limit),
  };
}
