import type { Mode, WeeklyMode } from '../game/rules.ts';
import type { Stats } from '../game/stats.ts';
import type { FinishedRound } from './games.ts';

// These two fields have other names in the store, which must never change.
export const RESET_COUNTS = 'eras';
export const RESET_COUNT = 'era';

export type BoardId = Mode | `${WeeklyMode}-week`;

/** A member's running total for one board. It is kept even when it is too low to appear on the board. */
export interface Tally {
  readonly score: number;
  readonly rounds: number;
  /** The board's reset count when this tally was saved. The tally is ignored once the board is reset again. */
  readonly [RESET_COUNT]?: number;
  /** The week of a weekly total. */
  readonly week?: number;
  /** The guesses used in the week's won dailies. */
  readonly guesses?: number;
  /** The day of a daily streak's last win. */
  readonly wonOn?: number;
}

export interface Member {
  readonly name: string;
  readonly lastMode?: Mode;
  readonly lastRound?: FinishedRound;
  /** The day of the last daily that they finished. */
  readonly lastDaily?: number;
  readonly longestStreak: number;
  readonly stats: Stats;
  readonly tallies: Readonly<Partial<Record<BoardId, Tally>>>;
}

/** The daily and weekly rounds that a forgotten member had already played. The scores in its tallies are 0. */
export interface UsedQuota extends Pick<Member, 'lastDaily' | 'tallies'> {
  readonly dueAt: number;
}

/** How many rated duels two members have played against each other in one day, and who lost their latest duel. */
export interface Rivalry {
  readonly day: number;
  readonly duels: number;
  /** A hashed id. That member goes first in a rematch. */
  readonly lastLoser?: string;
  readonly dueAt: number;
}
