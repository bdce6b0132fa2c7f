import { dayIn, hintFor } from './old-rules.ts';

/** A record's kind, as its key spells it. */
type StoredKind = string;

/** Upgrades a record by one format. It is called for every kind, and returns unaffected records unchanged. */
export type Migration = (kind: StoredKind, data: object) => object;

/** Each key is the format that the migration upgrades from. Every older format that was released needs one. */
export const MIGRATIONS: Readonly<Record<number, Migration>> = {
  1: tagGamesAndKeepHints,
  2: splitDuels,
  3: countInDays,
  4: toFormat5,
  5: toFormat6,
};

/** Upgrades a record to the current format. */
export function migrated(kind: StoredKind, format: number, data: object): object {
  let record = data;
  for (let from = format; from in MIGRATIONS; from++) record = MIGRATIONS[from]?.(kind, record) ?? record;
  return record;
}

interface Format1Round {
  readonly secret: number;
  readonly guesses: readonly number[];
}

/** Format 2 tags each game with its kind, and a round stores the hints that the player was given. */
function tagGamesAndKeepHints(kind: StoredKind, data: object): object {
  const withHints = (round: Format1Round): object => {
    const misses = round.guesses.filter((guess) => guess !== round.secret);
    return { ...round, hints: misses.map((miss) => hintFor(miss, round.secret)) };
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

/** Format 3 gives each duel player a secret and a range. In an open duel, both get a copy of the shared ones. */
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

/** A timestamp, and the server's time zone at that time. */
interface Format3Moment {
  readonly at: number;
  readonly zone: string;
}

const isMoment = (value: object): value is Format3Moment => 'at' in value && 'zone' in value;

/** Replaces each `Format3Moment` with its day, at any depth: in rounds, tallies, board rows and unposted results. */
function withDays(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withDays);
  if (isMoment(value)) return dayIn(value.zone, value.at);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withDays(field)]));
}

/** Format 4 stores a day in place of each `Format3Moment`, and renames or drops a few fields. */
function countInDays(kind: StoredKind, data: object): object {
  const { since, wasDueAt, ...record } = withDays(data) as Record<string, unknown>;
  if (kind === 'rivalry' || kind === 'pairs') return { ...record, day: since };
  if (kind !== 'notice') return record;
  const { standing, ...news } = record.news as Record<string, unknown>;
  return { ...record, news: standing ? { ...news, record: standing } : news };
}

type Fields = Record<string, unknown>;

/** Before format 5, a week's champion was stored without their total. */
const CHAMPION = { place: 1, score: 0 };

/** Format 5 keeps giveaway guesses private, allows several winners, and keeps past weeks and refused role changes. */
function toFormat5(kind: StoredKind, data: object): object {
  const record = data as Fields;
  switch (kind) {
    case 'round':
    case 'aside': {
      const { racingIn, spared, ...round } = record;
      // A round from before 0.3.0 did not note its week. It counts for the week in which it ends.
      return { week: Number.MAX_SAFE_INTEGER, ...round, beside: { racingIn, spared } };
    }
    case 'match':
      return upgradeGiveaway(record);
    case 'notice':
      return { ...record, news: upgradeDigest(upgradeGiveaway(record.news as Fields)) };
    case 'board': {
      const { championId: userId, ...board } = record;
      return userId ? { ...board, past: [{ ...CHAMPION, userId, week: (board.week as number) - 1 }] } : board;
    }
    case 'entry': {
      const { eventIds, wasToldOfLimit, ...entry } = record;
      return entry;
    }
    case 'grant': {
      const { isRenewal, parkedIn, ...change } = record;
      const obstacle = parkedIn === undefined ? undefined : 'rejected';
      return { ...change, obstacle, giveUpAt: (change.dueAt as number) + 30 * 86_400_000 };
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

/** Upgrades a giveaway, or the news about one in a notice. Any other match or news is returned unchanged. */
function upgradeGiveaway(record: Fields): Fields {
  const { seen, session, gapToldIn, hadGap, ...kept } = record;
  if (record.kind === 'giveaway' || record.kind === 'giveaway-started')
    return { ...kept, winnerCount: 1, tiesGoBy: 'time' };
  if (record.kind !== 'giveaway-won') return record;
  const { winnerId, guess, runnersUp = [], ...won } = kept;
  const others = (runnersUp as string[]).map((userId) => ({ userId }));
  return { ...won, winners: [{ userId: winnerId, guess }], runnersUp: others };
}

function upgradeDigest({ champions, ...news }: Fields): Fields {
  return champions ? { ...news, lastWeek: (champions as Fields[]).map((named) => ({ ...named, ...CHAMPION })) } : news;
}

/** Format 6 drops the marks by which the bot worked out which game a number was for, and marks Monday's digest. */
function toFormat6(kind: StoredKind, data: object): object {
  const { beside, seriesId, ...record } = data as Fields;
  // Day 4 was a Monday.
  if (kind === 'midnight' && record.digestBy) return { ...record, owesChampions: (record.day as number) % 7 === 4 };
  // A member who had lost a duel by silence was promised that their next number there would cost nothing.
  const { forfeitedIn = [] } = (beside ?? {}) as { forfeitedIn?: unknown[] };
  return kind === 'round' && forfeitedIn.includes(record.channelId) ? { ...record, isPaused: true } : record;
}
