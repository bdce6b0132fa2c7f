import { contains, narrow, type Range, verdictOn } from './range.ts';

export const RACE_MAX: Range = { low: 10, high: 1_000_000 };
export const DEFAULT_RACE_MAX = 1000;
/** A race with fewer players than this does not count on the board. */
const RACERS_NEEDED = 2;
/** Limits a race's size, but keeps enough players for the race to count if some are blocked or forgotten. */
const KEPT_RACERS = 25;

export interface Race {
  readonly start: Range;
  readonly range: Range;
  readonly secret: number;
  /** The first members to guess. */
  readonly players: readonly string[];
}

export interface RaceStep {
  readonly result: 'outside' | 'miss' | 'won';
  readonly race: Race;
}

export const wasContested = (race: Race): boolean => race.players.length >= RACERS_NEEDED;

export function playRaceGuess(before: Race, userId: string, guess: number): RaceStep {
  // A member has taken part even if someone else's guess has just ruled out their number.
  const joins =
    before.players.length < KEPT_RACERS && contains(before.start, guess) && !before.players.includes(userId);
  const race = joins ? { ...before, players: [...before.players, userId] } : before;
  if (!contains(race.range, guess)) return { result: 'outside', race };
  if (guess === race.secret) return { result: 'won', race };
  return { result: 'miss', race: { ...race, range: narrow(race.range, guess, verdictOn(guess, race.secret)) } };
}
