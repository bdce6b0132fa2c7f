import { createHash } from 'node:crypto';
import { type Kind, LIVE_KINDS, type LiveKind } from '../records/index.ts';

/** The key of the record that shows the store's format. */
export const META_KEY = 'meta';
/** The key of the Discord application's id. The id is not kept in `meta`, because the health check overwrites that. */
export const OWNER_KEY = 'owner';

export const isOutsideGuilds = (key: string): boolean => key === META_KEY || key === OWNER_KEY;

/** The parts of a key. */
export interface Address {
  readonly guildId: string;
  readonly kind: Kind;
  readonly id: string;
}

/** The keys strictly between two others. */
export interface KeyRange {
  readonly after: string;
  readonly before: string;
}

/** The kinds that have another name in the store. Those names must never change. */
const STORED_NAMES = new Map<Kind, string>([
  ['idleDaily', 'aside'],
  ['roleChange', 'grant'],
  ['timedOut', 'timeout'],
  ['usedQuota', 'spent'],
]);
const KINDS_BY_STORED_NAME = new Map([...STORED_NAMES].map(([kind, name]) => [name, kind]));

export const storedNameOf = (kind: Kind): string => STORED_NAMES.get(kind) ?? kind;

export const isLiveKind = (kind: Kind): kind is LiveKind => (LIVE_KINDS as readonly Kind[]).includes(kind);

/** Keys start with the server's id, so a server's records sort together. Its live records sort together too. */
export const keyOf = (guildId: string, kind: Kind, id: string): string =>
  isLiveKind(kind) ? `${guildId}:live:${storedNameOf(kind)}:${id}` : `${guildId}:${storedNameOf(kind)}:${id}`;

const KEY = /^([^:]*):(?:live:)?([^:]*):(.*)$/s;

export function addressOf(key: string): Address {
  const [, guildId = '', name = '', id = ''] = KEY.exec(key) ?? [];
  return { guildId, kind: KINDS_BY_STORED_NAME.get(name) ?? (name as Kind), id };
}

/** Replaces a user id in the keys of records that remain after `forget`. Anyone who knows the id can compute it. */
export const hashedIdOf = (guildId: string, userId: string): string =>
  createHash('sha256').update(`${guildId}:${userId}`).digest('hex').slice(0, 32);

/** The id of the record that counts two members' rated duels. It is the same in either order. */
export const rivalryIdOf = (guildId: string, players: readonly string[]): string =>
  players
    .map((userId) => hashedIdOf(guildId, userId))
    .sort()
    .join(':');

export const guildIdOf = (key: string): string => key.slice(0, key.indexOf(':'));

export const isGuildRecord = (key: string): boolean => addressOf(key).kind === 'guild';

// ';' follows ':' in ASCII, and ':' follows '9'.
const under = (prefix: string): KeyRange => ({ after: `${prefix}:`, before: `${prefix};` });

export const guildKeys = under;
export const liveKeys = (guildId: string): KeyRange => under(`${guildId}:live`);
export const keysUnder = (guildId: string, kind: Kind, id: string): KeyRange => under(keyOf(guildId, kind, id));
export const ALL_GUILDS: KeyRange = { after: '0', before: ':' };
