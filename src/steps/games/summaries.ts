import type { DuelPosition } from '../../game/duel.ts';
import type { Candidates } from '../../game/liar.ts';
import type { Miss, Range } from '../../game/range.ts';
import type { Rules } from '../../game/rules.ts';
import type { GameAddress, Invitation } from '../../records/games.ts';

// A summary holds what members may know about an open game. Views get only this, so they cannot reveal a secret.

export interface RoundSummary extends GameAddress {
  readonly kind: 'round';
  readonly rules: Rules;
  readonly range: Range;
  readonly left: number;
  readonly misses: readonly Miss[];
  readonly isPaused: boolean;
  /** Only a liar round has this. */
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

/** A giveaway as one member sees it, with only their own guesses. */
export interface GiveawaySummary extends GameAddress {
  readonly kind: 'giveaway';
  readonly hostId: string;
  readonly prize: string;
  /** The role that the giveaway requires, if this member lacks it. */
  readonly missingRoleId: string | undefined;
  /** A giveaway accepts guesses only in the `open` phase. */
  readonly phase: 'open' | 'drawing' | 'restored';
  readonly mayReopen: boolean;
  readonly entrants: number | undefined;
  readonly guesses: readonly number[];
  /** True if some of the member's guesses were withdrawn when their data was erased. */
  readonly hasLostGuesses: boolean;
  readonly range: Range;
  readonly left: number;
  readonly dueAt: number;
}

export type Summary = RoundSummary | RaceSummary | DuelSummary | GiveawaySummary | Invitation;
