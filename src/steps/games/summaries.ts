import type { DuelPosition } from '../../game/duel.ts';
import type { Candidates } from '../../game/liar.ts';
import type { Miss, Range } from '../../game/range.ts';
import type { Rules } from '../../game/rules.ts';
import type { GameAddress, Invitation } from '../../records/games.ts';

// All that may be told of an open game. Views get nothing else, so they cannot give a secret away.

export interface RoundSummary extends GameAddress {
  readonly kind: 'round';
  readonly rules: Rules;
  readonly range: Range;
  readonly left: number;
  readonly misses: readonly Miss[];
  /** In a liar round. */
  readonly candidates?: Candidates;
}

export interface RaceSummary extends GameAddress {
  readonly kind: 'race';
  readonly start: Range;
  readonly range: Range;
}

export interface DuelSummary extends GameAddress, DuelPosition {
  readonly kind: 'duel';
}

/** As one entrant sees it. */
export interface GiveawaySummary extends GameAddress {
  readonly kind: 'giveaway';
  readonly hostId: string;
  readonly prize: string;
  readonly requiredRoleId: string | undefined;
  /** It takes guesses only while it is open. */
  readonly phase: 'open' | 'drawing' | 'restored';
  readonly entrants: number | undefined;
  readonly guesses: readonly number[];
  /** Some of their guesses were withdrawn when their data was erased. */
  readonly hasLostGuesses: boolean;
  readonly range: Range;
  readonly left: number;
  readonly dueAt: number;
}

export type Summary = RoundSummary | RaceSummary | DuelSummary | GiveawaySummary | Invitation;
