import { type Backend, dataOf } from '../backend.ts';
import { dayIn, latestEndOf, RATED_DUELS_A_DAY, rivalryIdOf } from './old-rules.ts';

type Pair = readonly [string, string];

/** How many rated duels two members played on one day. Before format 4, the record also named the `players`. */
interface OldRivalry {
  readonly day: number;
  readonly duels: number;
  readonly players?: Pair;
}

/** The fields of a race, an invitation, a duel or a giveaway that are read here. Only a duel has the last two. */
interface OldMatch {
  readonly kind: string;
  readonly channelId: string;
  readonly dueAt: number;
  readonly players: Pair;
  readonly isRated?: boolean;
}

/**
 * Finishes the upgrade of a server whose live records have each been migrated. It makes the changes that involve a key
 * or several records, and resolves to all the edits that are to be saved.
 */
export async function upgradeLiveRecords(
  backend: Pick<Backend, 'get'>,
  guildId: string,
  records: ReadonlyMap<string, object>,
): Promise<ReadonlyMap<string, object | undefined>> {
  const edits = new Map<string, object | undefined>(records);
  const keyOf = (kind: string, id: string): string => `${guildId}:live:${kind}:${id}`;
  const recordsOf = <T>(kind: string): [string, T][] =>
    [...records].filter(([key]) => key.startsWith(keyOf(kind, ''))) as [string, T][];

  /** Adds to the pair's duels on that day, and returns the new count. */
  function countDuels(players: Pair, day: number, more: number): number {
    const key = keyOf('rivalry', rivalryIdOf(guildId, players));
    const before = edits.get(key) as OldRivalry | undefined;
    const duels = (before?.day === day ? before.duels : 0) + more;
    if (!before || before.day <= day) edits.set(key, { day, duels, dueAt: latestEndOf(day) });
    return duels;
  }

  // Before format 4, rated duels were counted under the players' own ids, and in format 1 all in one record.
  for (const [key, { players, day, duels }] of recordsOf<OldRivalry>('rivalry')) {
    if (!players) continue;
    edits.set(key, undefined);
    countDuels(players, day, duels);
  }
  const pairsKey = `${guildId}:pairs:`;
  const pairs = await backend.get(pairsKey);
  if (pairs) {
    const { day, duels } = dataOf(pairsKey, pairs) as { day: number; duels: Pair[] };
    edits.set(pairsKey, undefined);
    for (const players of duels) countDuels(players, day, 1);
  }

  // Before format 4, a duel did not say whether it was rated until it ended.
  const { timeZone = 'UTC' } = (records.get(keyOf('guild', '')) ?? {}) as { timeZone?: string };
  for (const [key, match] of recordsOf<OldMatch>('match')) {
    if (match.kind !== 'duel' || match.isRated !== undefined) continue;
    const isRated = countDuels(match.players, dayIn(timeZone, match.dueAt), 1) <= RATED_DUELS_A_DAY;
    edits.set(key, { ...match, isRated });
  }

  // Before format 6, no round was paused, and a giveaway was stored as its channel's match.
  for (const [key, round] of recordsOf<{ channelId: string }>('round')) {
    const match = records.get(keyOf('match', round.channelId)) as OldMatch | undefined;
    if (match && match.kind !== 'invitation') edits.set(key, { ...round, isPaused: true });
  }
  for (const [key, match] of recordsOf<OldMatch>('match')) {
    if (match.kind === 'giveaway') edits.set(key, undefined).set(keyOf('giveaway', match.channelId), match);
  }

  // Before format 5, a giveaway asked members to type their guesses again after an outage.
  for (const [key, { news }] of recordsOf<{ news: { kind: string } }>('notice')) {
    if (news.kind === 'giveaway-gap') edits.set(key, undefined);
  }
  return edits;
}
