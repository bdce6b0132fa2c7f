import { contains, narrow, type Range, verdictOn } from './range.ts';

export const DUEL_RANGE: Range = { low: 1, high: 100 };

/** The challenger, then the opponent. */
export type Pair = readonly [string, string];

/** What both players can see. */
export interface DuelPosition {
  readonly players: Pair;
  readonly range: Range;
  /** Whose guess it is. */
  readonly turn: string;
}

export interface Duel extends DuelPosition {
  readonly secret: number;
}

export interface DuelStep {
  readonly result: 'out-of-turn' | 'outside' | 'miss' | 'won';
  readonly duel: Duel;
}

export const rivalOf = ([first, second]: Pair, userId: string): string => (userId === first ? second : first);

export function playDuelGuess(duel: Duel, userId: string, guess: number): DuelStep {
  if (duel.turn !== userId) return { result: 'out-of-turn', duel };
  if (!contains(duel.range, guess)) return { result: 'outside', duel };
  if (guess === duel.secret) return { result: 'won', duel };
  const range = narrow(duel.range, guess, verdictOn(guess, duel.secret));
  return { result: 'miss', duel: { ...duel, range, turn: rivalOf(duel.players, userId) } };
}
