export const SHOWN_PLACES = 5;
const KEPT_PLACES = 100;

export interface Row {
  readonly userId: string;
  readonly score: number;
  /** The guesses used, on a board of best scores. */
  readonly guesses?: number;
  /** The top of a custom round's range. */
  readonly max?: number;
  /** The rounds counted, on a board of totals. */
  readonly rounds?: number;
}

export const without = (rows: readonly Row[], userId: string): Row[] => rows.filter((row) => row.userId !== userId);

/** Replaces the member's row. It goes below equal scores, so the earlier of two stays ahead. */
export function withRow(rows: readonly Row[], row: Row): Row[] {
  const others = without(rows, row.userId);
  const ahead = others.filter(({ score }) => score >= row.score).length;
  return others.toSpliced(ahead, 0, row).slice(0, KEPT_PLACES);
}

export const improvesOn = (rows: readonly Row[], { userId, score }: Row): boolean =>
  score > (rows.find((row) => row.userId === userId)?.score ?? 0);

/** Counted from 1. */
export const placeOf = (rows: readonly Row[], userId: string): number | undefined =>
  rows.findIndex((row) => row.userId === userId) + 1 || undefined;
