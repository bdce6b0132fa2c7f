import type { Kind } from './records.ts';

/** The one key outside any server. It tells the store's format. */
export const META_KEY = 'meta';

const FOLDERS: Readonly<Record<Kind, string>> = {
  guild: 'live:guild',
  round: 'live:round',
  offer: 'live:offer',
  match: 'live:match',
  member: 'member',
  board: 'board',
  pairs: 'pairs',
};

/** The keys strictly between two others. */
export interface Span {
  readonly after: string;
  readonly before: string;
}

/** Keys start with the server's id, so a server's data is one run of the key order. */
export const keyOf = (guildId: string, kind: Kind, id: string): string => `${guildId}:${FOLDERS[kind]}:${id}`;

export const guildIdOf = (key: string): string => key.slice(0, key.indexOf(':'));

export const isLive = (key: string): boolean => key.includes(':live:');

export const isGuildRecord = (key: string): boolean => key.includes(`:${FOLDERS.guild}:`);

// ';' follows ':' in ASCII, and ':' follows '9'.
const under = (prefix: string): Span => ({ after: `${prefix}:`, before: `${prefix};` });

export const guildSpan = under;
export const liveSpan = (guildId: string): Span => under(`${guildId}:live`);
export const ALL_GUILDS: Span = { after: '0', before: ':' };
