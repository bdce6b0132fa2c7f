import { dayAt } from '../../game/calendar.ts';
import { verdictOn } from '../../game/range.ts';
import { FORMAT, type Kind } from '../../records/index.ts';

/** Format 1 also had `pairs`, one record with all of a day's rated duels. */
type StoredKind = Kind | 'pairs';

/** Brings a record up by one format. It is given every kind, and returns those that did not change as they are. */
export type Migration = (kind: StoredKind, data: object) => object;

/** By the format migrated from. Every format that was ever released needs one. */
export const MIGRATIONS: Readonly<Record<number, Migration>> = {
  1: tagGamesAndKeepHints,
  2: splitDuels,
  3: countInDays,
  4: toFormat5,
};

/** A record of an older format, as it would be written today. */
export function migrated(kind: Kind, format: number, data: object): object {
  let record = data;
  for (let from = format; from < FORMAT; from++) record = MIGRATIONS[from]?.(kind, record) ?? record;
  return record;
}

interface Format1Round {
  readonly secret: number;
  readonly guesses: readonly number[];
}

/** Format 2 tags each game with its kind, and a round keeps its hints as they were told. */
function tagGamesAndKeepHints(kind: StoredKind, data: object): object {
  const withHints = (round: Format1Round): object => {
    const misses = round.guesses.filter((guess) => guess !== round.secret);
    return { ...round, hints: misses.map((miss) => verdictOn(miss, round.secret)) };
  };
  switch (kind) {
    case 'round':
      return { kind: 'round', ...withHints(data as Format1Round) };
    case 'member': {
      const { lastRound } = data as { lastRound?: Format1Round };
      return lastRound ? { ...data, lastRound: withHints(lastRound) } : data;
    }
    case 'match': {
      const { mode, ...match } = data as Record<string, unknown>;
      const { id, channelId, players, dueAt, turn } = match;
      if (mode === 'duel' && turn === undefined) return { kind: 'invitation', id, channelId, players, dueAt };
      return { kind: mode, ...match };
    }
    default:
      return data;
  }
}

/** Format 3 gives each duellist a secret and a range. An open duel goes on with its one of each as both players'. */
function splitDuels(kind: StoredKind, data: object): object {
  if (kind === 'notice') {
    const { news } = data as { news: object };
    return { ...data, news: splitDuels('match', news) };
  }
  if (kind !== 'match') return data;
  const { secret, range, ...rest } = data as Record<string, unknown>;
  if (rest.kind === 'duel') return { ...rest, secrets: [secret, secret], ranges: [range, range] };
  if (rest.kind === 'duel-resumed') return { ...rest, ranges: [range, range] };
  return rest.kind === 'duel-won' ? { ...data, loserSecret: secret } : data;
}

/** An instant, and the time zone that the server kept then. */
interface Format3Moment {
  readonly at: number;
  readonly zone: string;
}

const isMoment = (value: object): value is Format3Moment => 'at' in value && 'zone' in value;

/** Moments stood at many depths: in rounds, tallies, rows of boards and untold results. */
function withDays(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withDays);
  if (isMoment(value)) return dayAt({ timeZone: value.zone }, value.at);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withDays(field)]));
}

/** Format 4 has a day wherever there was a moment, and renames or drops a few fields. */
function countInDays(kind: StoredKind, data: object): object {
  const { since, wasDueAt, ...record } = withDays(data) as Record<string, unknown>;
  if (kind === 'rivalry' || kind === 'pairs') return { ...record, day: since };
  if (kind !== 'notice') return record;
  const { standing, ...news } = record.news as Record<string, unknown>;
  return { ...record, news: standing ? { ...news, record: standing } : news };
}

type Fields = Record<string, unknown>;

/** Format 5 seals giveaways, lets them have several winners, and keeps refused role changes owed. */
function toFormat5(kind: StoredKind, data: object): object {
  const record = data as Fields;
  switch (kind) {
    case 'round':
    case 'aside':
      // A round from before 0.3.0 did not note its week. It counts for the week in which it ends.
      return { week: Number.MAX_SAFE_INTEGER, ...record };
    case 'match':
      return sealGiveaway(record);
    case 'notice':
      return { ...record, news: sealGiveaway(record.news as Fields) };
    case 'entry': {
      const { eventIds, wasToldOfLimit, ...entry } = record;
      return entry;
    }
    case 'grant': {
      const { isRenewal, parkedIn, ...grant } = record;
      const obstacle = parkedIn === undefined ? undefined : 'rejected';
      return { ...grant, obstacle, giveUpAt: (grant.dueAt as number) + 30 * 86_400_000 };
    }
    case 'guild': {
      // A champion whose role was refused is no longer listed as its holder, so the role is ordered for them again.
      const { wasRefused, holderId, ...champion } = (record.champion ?? {}) as Fields;
      return wasRefused ? { ...record, champion } : record;
    }
    case 'log': {
      const withWinners = ({ winnerId, ...line }: Fields): Fields =>
        winnerId ? { ...line, winnerIds: [winnerId] } : line;
      return { ...record, entries: (record.entries as Fields[]).map(withWinners) };
    }
    default:
      return data;
  }
}

/** Takes a match or the news in a notice. */
function sealGiveaway(record: Fields): Fields {
  const { seen, session, gapToldIn, hadGap, ...kept } = record;
  if (record.kind === 'giveaway' || record.kind === 'giveaway-started')
    return { ...kept, winnerCount: 1, tiesGoBy: 'time' };
  if (record.kind !== 'giveaway-won') return record;
  const { winnerId, guess, runnersUp = [], ...won } = kept;
  const others = (runnersUp as string[]).map((userId) => ({ userId }));
  return { ...won, winners: [{ userId: winnerId, guess }], runnersUp: others };
}
