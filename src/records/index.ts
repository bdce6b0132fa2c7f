import type { Board } from '../game/board.ts';
import type { DayResult } from '../game/daily-results.ts';
import type {
  GiveawayEntry,
  IdleDaily,
  Offer,
  OpenGiveaway,
  OpenMatch,
  OpenRound,
  StandingRace,
  TimedOut,
} from './games.ts';
import type { Guild, Midnight } from './guild.ts';
import type { StaffLog } from './log.ts';
import type { Member, Rivalry, UsedQuota } from './members.ts';
import type { Notice } from './news.ts';
import type { PendingRoleChange } from './role-changes.ts';

/** The storage format. Raise it and add a migration for any change to a record except a new field with a default. */
export const FORMAT = 6;

/** The id for kinds of record that exist only once per server. */
export const SOLE_ID = '';

/** Live records are all kept in memory, so the bot can tell a guess from chat without reading the database. */
export interface LiveRecords {
  guild: Guild;
  /** By user id. */
  round: OpenRound;
  /** By user id. */
  idleDaily: IdleDaily;
  /** By user id. */
  timedOut: TimedOut;
  /** By user id. */
  offer: Offer;
  /** When a member may send another duel invitation. By user id, or by hashed id after `forget`. */
  cooldown: { readonly dueAt: number };
  /** By channel id. */
  match: OpenMatch;
  /** By channel id. */
  giveaway: OpenGiveaway;
  /** By channel id. */
  standing: StandingRace;
  /** By both members' hashed ids, sorted. */
  rivalry: Rivalry;
  /** By the hashed id of a forgotten member. */
  usedQuota: UsedQuota;
  /** By game id. */
  notice: Omit<Notice, 'guildId' | 'id'>;
  /** By user id and role id. */
  roleChange: PendingRoleChange;
  /** By game id: a giveaway that is over, and whose entries are still being deleted. */
  sweep: { readonly dueAt: number };
  /** By user id. */
  block: Record<string, never>;
  log: StaffLog;
  midnight: Midnight;
}

/** Keep this list the same as `LiveRecords`. A kind that is missing here would not be loaded into memory. */
export const LIVE_KINDS = [
  'guild',
  'round',
  'idleDaily',
  'timedOut',
  'offer',
  'cooldown',
  'match',
  'giveaway',
  'standing',
  'rivalry',
  'usedQuota',
  'notice',
  'roleChange',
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
  /** Each entrant's best guess, by game id and rank, so that key order is the order of the draw. */
  closest: { readonly userId: string; readonly guess: number };
}

export type Kind = keyof Records;
export type LiveKind = (typeof LIVE_KINDS)[number];

/** A live record that has a `dueAt`. */
export interface Deadline {
  readonly guildId: string;
  readonly kind: LiveKind;
  readonly id: string;
  readonly dueAt: number;
}
