import { weekOf } from './calendar.ts';

export const PERIODS = ['all', 'week'] as const;
/** How many of a member's rounds in a mode count each week. */
export const WEEKLY_ROUNDS = 10;
export const SHOWN_PLACES = 5;
const KEPT_PLACES = 100;

export type Period = (typeof PERIODS)[number];

export interface Row {
  readonly userId: string;
  readonly score: number;
  /** The guesses used, on a board of best scores. */
  readonly guesses?: number;
  /** The top of a custom round's range. */
  readonly max?: number;
  /** The number of wins that make up a oneshot total. */
  readonly rounds?: number;
  /** The day of a daily streak's last win. */
  readonly wonOn?: number;
}

export interface Board {
  readonly rows: readonly Row[];
  /** A weekly board is one record, which each new week overwrites. */
  readonly week?: number;
  readonly championId?: string;
}

export const asPeriod = (name: unknown): Period | undefined => PERIODS.find((period) => period === name);

/** Whether all the shown places are first-guess wins. Nobody new can then enter, as the earlier score wins a tie. */
export const isFrozen = ({ rows }: Board): boolean => rows[SHOWN_PLACES - 1]?.guesses === 1;

/**
 * Returns a weekly board as of today, so a board from another week is emptied. Next week's board is kept if that week
 * begins tomorrow. Any other future week was written by a clock that was wrong.
 */
export function inWeek(board: Board, today: number): Board {
  const week = weekOf(today);
  if (board.week === week || board.week === weekOf(today + 1)) return board;
  return { rows: [], week, championId: board.week === week - 1 ? board.rows[0]?.userId : undefined };
}

export const without = (rows: readonly Row[], userId: string): Row[] => rows.filter((row) => row.userId !== userId);

/** Replaces the member's row. It goes below equal scores, so the earlier one wins a tie. A score of 0 is not listed. */
export function withRow(rows: readonly Row[], row: Row): Row[] {
  const others = without(rows, row.userId);
  if (row.score <= 0) return others;
  const ahead = others.filter(({ score }) => score >= row.score).length;
  return others.toSpliced(ahead, 0, row).slice(0, KEPT_PLACES);
}

export const improvesOn = (rows: readonly Row[], { userId, score }: Row): boolean =>
  score > (rows.find((row) => row.userId === userId)?.score ?? 0);

/** The member's place, counted from 1. */
export const placeOf = (rows: readonly Row[], userId: string): number | undefined =>
  rows.findIndex((row) => row.userId === userId) + 1 || undefined;
