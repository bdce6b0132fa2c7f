import type { Board } from '../game/board.ts';
import type { Moment } from '../game/calendar.ts';
import type { DayResult } from '../game/daily-results.ts';
import type { Duel, Pair } from '../game/duel.ts';
import type { Giveaway } from '../game/giveaway.ts';
import type { Race } from '../game/race.ts';
import type { Ending, Round } from '../game/round.ts';
import type { Mode, PresetMode, Rules } from '../game/rules.ts';
import type { Seen } from '../game/seen.ts';
import type { Stats } from '../game/stats.ts';
import type { Grant } from './grants.ts';
import type { Log } from './log.ts';
import type { GiveawayTerms, News } from './news.ts';

/** Raise this, and migrate, when a record changes in any way but gaining a field that has a default. */
export const FORMAT = 3;

/** The id of a record that a server has just one of. */
export const ONLY = '';

export interface GameAddress {
  /** Buttons carry it, so that an old one cannot touch a new game. As a rule it is that of the event that began it. */
  readonly id: string;
  readonly channelId: string;
}

/** What every game that takes guesses has. */
export interface Open extends GameAddress {
  readonly salt: string;
  readonly seen: Seen;
  readonly dueAt: number;
}

export interface OpenRound extends Round, Open {
  readonly kind: 'round';
  /** When a daily round began, which is the day that it counts for. */
  readonly dailyOf?: Moment;
  /** The deadline before a fault of ours moved it, which decides the week that a time-out counts for. */
  readonly wasDueAt?: number;
}

export interface OpenRace extends Race, Open {
  readonly kind: 'race';
}

/** A channel that always has a race. */
export interface StandingRace {
  readonly max: number;
  /** When the next race starts. There is none while the channel has a game. */
  readonly dueAt?: number;
}

export interface Invitation extends GameAddress {
  readonly kind: 'invitation';
  readonly players: Pair;
  /** Who goes first, in a rematch. */
  readonly firstTurn?: string;
  readonly dueAt: number;
}

export interface OpenDuel extends Duel, Open {
  readonly kind: 'duel';
  /** It began where the bot may not post, so it does not wait for that. */
  readonly isButtonOnly?: boolean;
  /** A fault of ours has stopped the turn's clock. The deadline is then that for calling the duel off. */
  readonly isPaused?: boolean;
}

export interface OpenGiveaway extends Giveaway, GiveawayTerms, Open {
  readonly kind: 'giveaway';
  readonly durationMs: number;
}

/** One member's part in a giveaway. Withdrawing it leaves only the count. */
export interface GiveawayEntry {
  readonly used: number;
  readonly guesses: readonly number[];
  /** The messages and commands that made those. */
  readonly eventIds: readonly string[];
  /** The id of their `closest` record. */
  readonly closestId?: string;
  /** A typed number too many has been answered, so the next are chat. */
  readonly wasToldOfLimit?: boolean;
}

export type OpenMatch = OpenRace | Invitation | OpenDuel | OpenGiveaway;

export type Game = OpenRound | OpenMatch;

export interface FinishedRound extends Round, Pick<OpenRound, 'id' | 'salt' | 'dailyOf'> {
  readonly ending: Ending;
}

/** Something that a channel is owed. It is saved with what caused it, and deleted once Discord has taken it. */
export interface Notice {
  readonly channelId: string;
  readonly news: News;
  /** The event that caused it, whose reply is the first way to deliver it. */
  readonly eventId?: string;
  /** When it is given up. */
  readonly dueAt: number;
}

/** A daily that was left idle. Its deadline is the end of its day. */
export interface AsideDaily extends OpenRound {
  readonly dailyOf: Moment;
}

/** A round that ended in silence, kept until its player's next number has been told so. */
export interface TimedOut {
  readonly channelId: string;
  readonly round: FinishedRound;
  readonly dueAt: number;
}

/** The minute after a round, in which "y" starts the same rules again. */
export interface Offer {
  readonly channelId: string;
  readonly rules: Rules;
  readonly seen: Seen;
  /** After other words, a "yes" may be meant for someone else. */
  readonly hasChatted?: boolean;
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

/** How often two members have fought a rated duel in one day. */
export interface Rivalry {
  readonly players: Pair;
  readonly since: Moment;
  readonly duels: number;
  readonly dueAt: number;
}

/** Format 1 kept all of a day's rivalries in one record. */
export interface Pairs {
  readonly since: Moment;
  readonly duels: readonly Pair[];
}

export interface ChampionRole {
  readonly roleId: string;
  readonly mode: PresetMode;
  /** To whom the bot last gave it. Asking Discord would take a privileged intent. */
  readonly holderId?: string;
}

/** Only a server with a digest or a champion's role has one. */
export interface Midnight {
  /** The latest day that has been seen to begin, so that no change of time zone ends a day twice. */
  readonly day: number;
  readonly dueAt: number;
}

export interface Guild {
  readonly lastWonMode?: Mode;
  readonly timeZone: string;
  /** A Discord locale. Without one, the server's own is used. */
  readonly language?: string;
  /** Empty where games may start anywhere. */
  readonly allowedChannels: readonly string[];
  readonly digestChannelId?: string;
  readonly champion?: ChampionRole;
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
  aside: AsideDaily;
  /** By user id. */
  timeout: TimedOut;
  /** By user id. */
  offer: Offer;
  /** By user id: when they may send another invitation. */
  cooldown: { readonly dueAt: number };
  /** By channel id. */
  match: OpenMatch;
  /** By channel id. */
  standing: StandingRace;
  /** By both user ids, in order. */
  rivalry: Rivalry;
  /** By game id. */
  notice: Notice;
  /** By user id and role id. */
  grant: Grant;
  /** By game id: a giveaway that is over, and whose entries are still being deleted. */
  sweep: { readonly dueAt: number };
  /** By user id. */
  block: Record<string, never>;
  log: Log;
  midnight: Midnight;
}

export const LIVE_KINDS = [
  'guild',
  'round',
  'aside',
  'timeout',
  'offer',
  'cooldown',
  'match',
  'standing',
  'rivalry',
  'notice',
  'grant',
  'sweep',
  'block',
  'log',
  'midnight',
] as const;

export interface Records extends LiveRecords {
  /** By user id. */
  member: Member;
  /** By board id. */
  board: Board;
  dailies: { readonly days: readonly DayResult[] };
  /** By game id and user id. */
  entry: GiveawayEntry;
  /** Each entrant's best guess, by game id and rank, so that the first in key order is the winner. */
  closest: { readonly userId: string; readonly guess: number };
  pairs: Pairs;
}

export type Kind = keyof Records;
export type LiveKind = (typeof LIVE_KINDS)[number];
