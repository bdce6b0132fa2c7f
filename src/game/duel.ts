import { contains, narrow, type Range, type Verdict, verdictOn } from './range.ts';

export const DUEL_RANGE: Range = { low: 1, high: 100 };

/** The challenger, then the opponent. */
export type Pair<T = string> = readonly [T, T];

/** What both players can see. */
export interface DuelPosition {
  readonly players: Pair;
  readonly ranges: Pair<Range>;
  /** Whose guess it is. */
  readonly turn: string;
}

/** Each player has their own secret. With one shared range, counting up from 1 would beat binary search. */
export interface Duel extends DuelPosition {
  readonly secrets: Pair<number>;
}

export type DuelStep =
  | { readonly result: 'out-of-turn' | 'outside' | 'won'; readonly duel: Duel }
  | { readonly result: 'miss'; readonly duel: Duel; readonly verdict: Verdict };

/** The player's index in each `Pair`. */
export const playerIndexOf = ([challenger]: Pair, userId: string): 0 | 1 => (userId === challenger ? 0 : 1);

export const rivalOf = ([first, second]: Pair, userId: string): string => (userId === first ? second : first);

export const rangeOf = ({ players, ranges }: DuelPosition, userId: string): Range =>
  ranges[playerIndexOf(players, userId)];

export function playDuelGuess(duel: Duel, userId: string, guess: number): DuelStep {
  const seat = playerIndexOf(duel.players, userId);
  const range = duel.ranges[seat];
  const secret = duel.secrets[seat];
  if (duel.turn !== userId) return { result: 'out-of-turn', duel };
  if (!contains(range, guess)) return { result: 'outside', duel };
  if (guess === secret) return { result: 'won', duel };
  const verdict = verdictOn(guess, secret);
  const narrowed = narrow(range, guess, verdict);
  const ranges: Pair<Range> = seat === 0 ? [narrowed, duel.ranges[1]] : [duel.ranges[0], narrowed];
  return { result: 'miss', duel: { ...duel, ranges, turn: rivalOf(duel.players, userId) }, verdict };
}

export const FIRST_RATING = 1000;
export const RATED_DUELS_A_DAY = 3;
const K = 32;

/** The points that pass from the loser of a duel to its winner. */
export function eloStake(winnerRating: number, loserRating: number): number {
  const winnerOdds = 1 / (1 + 10 ** ((loserRating - winnerRating) / 400));
  return Math.round(K * (1 - winnerOdds));
}
