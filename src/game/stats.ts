import type { Round } from './round.ts';
import type { SoloMode } from './rules.ts';

/** The number of bars in the chart of wins by guesses. The last bar also counts wins that took more guesses. */
export const CHART_BARS = 11;

/** A member's solo rounds, the daily included. */
export interface Stats {
  readonly played: number;
  /** Index 0 counts the wins in one guess. */
  readonly winsByGuesses: readonly number[];
  readonly best?: { readonly score: number; readonly mode: SoloMode };
}

export const NO_STATS: Stats = { played: 0, winsByGuesses: [] };

export const winsIn = ({ winsByGuesses }: Stats): number => winsByGuesses.reduce((sum, wins) => sum + wins, 0);

export function withResult(stats: Stats, { rules, used }: Round, score: number): Stats {
  const played = stats.played + 1;
  if (score === 0) return { ...stats, played };
  const bar = Math.min(used, CHART_BARS) - 1;
  const length = Math.max(stats.winsByGuesses.length, bar + 1);
  return {
    played,
    winsByGuesses: Array.from({ length }, (_, index) => (stats.winsByGuesses[index] ?? 0) + Number(index === bar)),
    best: score > (stats.best?.score ?? 0) ? { score, mode: rules.mode } : stats.best,
  };
}
