import { contains, narrow, type Range } from './range.ts';

export const RACE_MAX: Range = { low: 10, high: 1_000_000 };
export const DEFAULT_RACE_MAX = 1000;
export const DUEL_RANGE: Range = { low: 1, high: 100 };
/** Fewer than this is no race, and does not count on the board. */
const RACERS_NEEDED = 2;

export type Pair = readonly [string, string];

interface SharedHunt {
  readonly start: Range;
  readonly range: Range;
  readonly secret: number;
}

export interface Race extends SharedHunt {
  readonly mode: 'race';
  /** The first members to guess, as many as it takes for the race to count. */
  readonly players: readonly string[];
}

export interface Duel extends SharedHunt {
  readonly mode: 'duel';
  /** The challenger, then the opponent. */
  readonly players: Pair;
  /** Whose guess it is. Undefined until the opponent accepts. */
  readonly turn?: string;
}

/** A game that a channel shares. */
export type Match = Race | Duel;

export interface MatchStep<M extends Match> {
  readonly result: 'out-of-turn' | 'outside' | 'miss' | 'won';
  readonly match: M;
}

export const rivalOf = ([first, second]: Pair, userId: string): string => (userId === first ? second : first);

export const isInvitation = (match: Match): match is Duel & { turn: undefined } =>
  match.mode === 'duel' && match.turn === undefined;

export const takesGuessesFrom = (match: Match, userId: string): boolean =>
  match.mode === 'race' || (match.turn !== undefined && match.players.includes(userId));

export const wasContested = (race: Race): boolean => race.players.length >= RACERS_NEEDED;

export function playMatchGuess<M extends Match>(before: M, userId: string, guess: number): MatchStep<M> {
  if (before.mode === 'duel' && before.turn !== userId) return { result: 'out-of-turn', match: before };
  // A racer whose guess was overtaken has still taken part.
  const joins = before.mode === 'race' && !wasContested(before) && contains(before.start, guess);
  const match = joins ? { ...before, players: [...new Set([...before.players, userId])] } : before;
  if (!contains(match.range, guess)) return { result: 'outside', match };
  if (guess === match.secret) return { result: 'won', match };
  const next = match.mode === 'duel' && { turn: rivalOf(match.players, userId) };
  return { result: 'miss', match: { ...match, ...next, range: narrow(match.range, guess, match.secret) } };
}
