import type { Row } from '../game/board.ts';
import type { Ending, Round } from '../game/round.ts';
import type { Mode, Rules } from '../game/rules.ts';
import type { Seen } from '../game/seen.ts';

/** Raise this, and migrate, when a record changes in any way but gaining a field that has a default. */
export const FORMAT = 1;

/** What every game in progress has. */
export interface Open {
  /** The id of the event that started it. Buttons carry it, so that an old one cannot touch a new game. */
  readonly id: string;
  readonly channelId: string;
  readonly salt: string;
  readonly seen: Seen;
  readonly dueAt: number;
}

export interface OpenRound extends Round, Open {}

export interface FinishedRound extends Round {
  readonly id: string;
  readonly salt: string;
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
}

export type BoardId = Mode;

export interface Member {
  readonly name: string;
  readonly lastMode?: Mode;
  readonly lastRound?: FinishedRound;
  readonly tallies: Readonly<Partial<Record<BoardId, Tally>>>;
}

export interface Board {
  readonly rows: readonly Row[];
}

export interface Guild {
  readonly lastWonMode?: Mode;
}

/** Small and few, and all held in memory, so that chat is told from play without a read. */
export interface LiveRecords {
  guild: Guild;
  /** By user id. */
  round: OpenRound;
  /** By user id. */
  offer: Offer;
}

export interface Records extends LiveRecords {
  /** By user id. */
  member: Member;
  /** By board id. */
  board: Board;
}

export type Kind = keyof Records;
export type LiveKind = keyof LiveRecords;
