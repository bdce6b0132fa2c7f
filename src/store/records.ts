import type { Board } from '../game/board.ts';
import type { Moment } from '../game/calendar.ts';
import type { Match, Pair } from '../game/match.ts';
import type { Ending, Round } from '../game/round.ts';
import type { Mode, PresetMode, Rules } from '../game/rules.ts';
import type { Seen } from '../game/seen.ts';
import type { Stats } from '../game/stats.ts';

/** Raise this, and migrate, when a record changes in any way but gaining a field that has a default. */
export const FORMAT = 1;

/** The id of a record that a server has just one of. */
export const ONLY = '';

/** What every game in progress has. */
export interface Open {
  /** The id of the event that started it. Buttons carry it, so that an old one cannot touch a new game. */
  readonly id: string;
  readonly channelId: string;
  readonly salt: string;
  readonly seen: Seen;
  readonly dueAt: number;
}

export interface OpenRound extends Round, Open {
  /** When a daily round began, which is the day that it counts for. */
  readonly dailyOf?: Moment;
}

export type OpenMatch = Match & Open;

export interface FinishedRound extends Omit<OpenRound, 'channelId' | 'seen' | 'dueAt'> {
  readonly ending: Ending;
}

/** The minute after a round, in which "yes" starts the same rules again. */
export interface Offer {
  readonly channelId: string;
  readonly rules: Rules;
  readonly seen: Seen;
  readonly dueAt: number;
}

/** A member's running total on one board, which may be too low to hold a place there. */
export interface Tally {
  readonly score: number;
  readonly rounds: number;
  /** The board's era when it was saved. It counts in that era only. */
  readonly era?: number;
  /** The week of a weekly total. */
  readonly week?: number;
  /** The last win of a daily streak. */
  readonly wonOn?: Moment;
}

export type BoardId = Mode | `${PresetMode}-week`;

export interface Member {
  readonly name: string;
  readonly lastMode?: Mode;
  readonly lastRound?: FinishedRound;
  readonly lastDaily?: Moment;
  readonly longestStreak: number;
  readonly stats: Stats;
  readonly tallies: Readonly<Partial<Record<BoardId, Tally>>>;
}

/** One day's rated duels. */
export interface Pairs {
  readonly since: Moment;
  readonly duels: readonly Pair[];
}

export interface Guild {
  readonly lastWonMode?: Mode;
  readonly timeZone: string;
  /** A Discord locale. Without one, the server's own is used. */
  readonly language?: string;
  /** Empty where games may start anywhere. */
  readonly allowedChannels: readonly string[];
  /** How often each board has been reset. */
  readonly eras: Readonly<Partial<Record<BoardId, number>>>;
  /** When all the server's data is to be erased. Set only while the bot is not in it. */
  readonly dueAt?: number;
}

/** Small and few, and all held in memory, so that chat is told from play without a read. */
export interface LiveRecords {
  guild: Guild;
  /** By user id. */
  round: OpenRound;
  /** By user id. */
  offer: Offer;
  /** By channel id. */
  match: OpenMatch;
}

export const LIVE_KINDS = ['guild', 'round', 'offer', 'match'] as const;

export interface Records extends LiveRecords {
  /** By user id. */
  member: Member;
  /** By board id. */
  board: Board;
  pairs: Pairs;
}

export type Kind = keyof Records;
export type LiveKind = keyof LiveRecords;
