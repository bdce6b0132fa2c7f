import { weekOf } from './calendar.ts';

export const PERIODS = ['all', 'week', 'past'] as const;
/** How many of a member's rounds in a mode count each week. */
export const WEEKLY_ROUNDS = 10;
export const SHOWN_PLACES = 5;
const KEPT_PLACES = 100;
const PLACES_KEPT_OF_A_WEEK = 3;
const KEPT_WEEKS = 52;

export type Period = (typeof PERIODS)[number];

export interface Row {
  readonly userId: string;
  readonly score: number;
  /** The guesses used for a best score, or for all the wins on the daily's weekly board. */
  readonly guesses?: number;
  /** The top of a custom round's range. */
  readonly max?: number;
  /** The number of wins that make up a oneshot total. */
  readonly rounds?: number;
  /** The day of a daily streak's last win. */
  readonly wonOn?: number;
}

export interface RankedRow extends Row {
  /** Counted from 1. */
  readonly place: number;
  /** Set only on a row from a past week. */
  readonly week?: number;
}

/** One of the top three of a week that is over. Its score is 0 if a release before 0.4.0 dropped the total. */
export interface PastRow extends RankedRow {
  readonly week: number;
}

export interface Board {
  readonly rows: readonly Row[];
  /** A weekly board is one record, which each new week overwrites. */
  readonly week?: number;
  /** Newest week first. Each row keeps its place, so nobody moves up when another member is removed. */
  readonly past?: readonly PastRow[];
}

export const asPeriod = (name: unknown): Period | undefined => PERIODS.find((period) => period === name);

/** Whether all the shown places are first-guess wins. Nobody new can then enter, as the earlier score wins a tie. */
export const isFrozen = ({ rows }: Board): boolean => rows[SHOWN_PLACES - 1]?.guesses === 1;

/**
 * Returns a weekly board as of today. If its week is over, the top three who are not blocked join the past weeks. Next
 * week's board is kept if that week begins tomorrow. Any other future week was written by a clock that was wrong.
 */
export function inWeek(board: Board, today: number, isBlocked: (userId: string) => boolean): Board {
  const week = weekOf(today);
  if (board.week === week || board.week === weekOf(today + 1)) return board;
  const { rows, week: ended = week, past: earlier = [] } = board;
  const topThree = ranked(rows.filter(({ userId }) => !isBlocked(userId))).slice(0, PLACES_KEPT_OF_A_WEEK);
  const past = [...topThree.map((row) => ({ ...row, week: ended })), ...earlier].filter((row) => row.week < week);
  const keptWeeks = [...new Set(past.map((row) => row.week))].slice(0, KEPT_WEEKS);
  return { rows: [], week, past: past.filter((row) => keptWeeks.includes(row.week)) };
}

export const ranked = (rows: readonly Row[]): RankedRow[] => rows.map((row, index) => ({ ...row, place: index + 1 }));

export const lastWeekOf = ({ week = 0, past = [] }: Board): PastRow[] => past.filter((row) => row.week === week - 1);

/** The id of last week's champion. */
export const championOf = (board: Board): string | undefined =>
  lastWeekOf(board).find(({ place }) => place === 1)?.userId;

/** A board's rows for a period. For `past`, these are the top three of each week whose totals are known. */
export const rowsIn = ({ rows, past = [] }: Board, period: Period): RankedRow[] =>
  period === 'past' ? past.filter(({ score }) => score > 0) : ranked(rows);

export const without = <R extends Row>(rows: readonly R[], userId: string): R[] =>
  rows.filter((row) => row.userId !== userId);

/** Whether an earlier row stays ahead of a new one. */
export type RowOrder = (earlier: Row, row: Row) => boolean;

const BY_SCORE: RowOrder = (earlier, row) => earlier.score >= row.score;

export const BY_SCORE_THEN_GUESSES: RowOrder = (earlier, row) =>
  earlier.score === row.score ? (earlier.guesses ?? 0) <= (row.guesses ?? 0) : earlier.score > row.score;

/** Replaces the member's row. The earlier row wins a tie, and a score of 0 is not listed. */
export function withRow(rows: readonly Row[], row: Row, staysAhead = BY_SCORE): Row[] {
  const others = without(rows, row.userId);
  if (row.score <= 0) return others;
  const ahead = others.filter((earlier) => staysAhead(earlier, row)).length;
  return others.toSpliced(ahead, 0, row).slice(0, KEPT_PLACES);
}

export const improvesOn = (rows: readonly Row[], { userId, score }: Row): boolean =>
  score > (rows.find((row) => row.userId === userId)?.score ?? 0);

/** The member's place, counted from 1. */
export const placeOf = (rows: readonly Row[], userId: string): number | undefined =>
  rows.findIndex((row) => row.userId === userId) + 1 || undefined;
