import type { Mode, PresetMode } from '../game/rules.ts';
import type { Stats } from '../game/stats.ts';
import type { FinishedRound } from './games.ts';

export type BoardId = Mode | `${PresetMode}-week`;

/** A member's running total on one board, which may be too low to hold a place there. */
export interface Tally {
  readonly score: number;
  readonly rounds: number;
  /** The board's era when it was saved. It counts in that era only. */
  readonly era?: number;
  /** The week of a weekly total. */
  readonly week?: number;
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

/** What a forgotten member had used up. Its tallies have no scores. */
export interface UsedQuota extends Pick<Member, 'lastDaily' | 'tallies'> {
  readonly dueAt: number;
}

/** How often two members have fought a rated duel in one day. */
export interface Rivalry {
  readonly day: number;
  readonly duels: number;
  readonly dueAt: number;
}
