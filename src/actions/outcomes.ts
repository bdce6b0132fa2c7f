import type { Row } from '../game/board.ts';
import type { Range, Verdict } from '../game/range.ts';
import type { Mode, Rules } from '../game/rules.ts';
import type { FinishedRound } from '../store/records.ts';

/** All that may be told of an open round: there is no secret in it. */
export interface RoundSummary {
  readonly id: string;
  readonly channelId: string;
  readonly rules: Rules;
  readonly range: Range;
  readonly left: number;
}

export interface Place extends Row {
  readonly place: number;
  readonly name: string;
}

export interface Standings {
  readonly kind: 'standings';
  readonly mode: Mode;
  readonly top: readonly Place[];
  /** The caller's place, where it is below the top. */
  readonly own?: Place;
}

export interface RoundStarted {
  readonly kind: 'round-started';
  readonly round: RoundSummary;
  readonly top: readonly Place[];
}

export interface RoundEnded {
  readonly kind: 'round-ended';
  readonly round: FinishedRound;
  readonly score: number;
  /** The guess that ended it. */
  readonly guess?: number;
  /** The place that this round took on its board. */
  readonly place?: number;
}

export type Refusal = 'no-round' | 'not-your-round' | 'not-whole' | 'nothing-to-repeat';

export type Outcome =
  | RoundStarted
  | RoundEnded
  | Standings
  | { readonly kind: 'round-status' | 'round-already-open' | 'round-free-miss'; readonly round: RoundSummary }
  | { readonly kind: 'round-miss'; readonly round: RoundSummary; readonly guess: number; readonly verdict: Verdict }
  | { readonly kind: 'bad-max'; readonly allowed: Range }
  | { readonly kind: 'refused'; readonly why: Refusal };

export const refused = (why: Refusal): Outcome => ({ kind: 'refused', why });

/** The game that an outcome tells of, if it still takes guesses. */
export function openGameIn(outcome: Outcome): RoundSummary | undefined {
  return 'round' in outcome && outcome.kind !== 'round-ended' ? outcome.round : undefined;
}
