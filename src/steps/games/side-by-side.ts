import type { BesideMatches, OpenMatch, OpenRace, OpenRound } from '../../records/games.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { isWaitingFor } from './deadlines.ts';

// A member can play a race or duel while their solo round is open. This file keeps match guesses out of that round.

const GRACE_PERIOD_MS = 10_000;

const withMarks = (round: OpenRound, marks: BesideMatches): OpenRound => ({
  ...round,
  beside: { ...round.beside, ...marks },
});

const including = (ids: readonly string[] = [], id: string): string[] => [...new Set([...ids, id])];

/** All the races of a standing race share one id. */
const raceIdOf = ({ seriesId, id }: OpenRace): string => seriesId ?? id;

/** Identifies a channel's race, also in the break between two standing races. */
function raceIdIn({ tx }: Scope, channelId: string): string | undefined {
  const match = tx.live('match', channelId);
  return match?.kind === 'race' ? raceIdOf(match) : tx.live('standing', channelId)?.seriesId;
}

/** Sends the member's later numbers to their round. Call this when they start it or guess in it. */
export const choosingRound = (scope: Scope, round: OpenRound): OpenRound => ({
  ...round,
  beside: { knownRaceId: raceIdIn(scope, round.channelId) },
});

/** Sends the member's later numbers in this channel to the race. Call this when they start it or guess in it. */
export function chooseRace(scope: Scope, { userId, channelId }: Actor): void {
  const round = scope.tx.live('round', userId);
  if (!round) return;
  const choice = round.channelId === channelId && { knownRaceId: raceIdIn(scope, channelId), waiting: undefined };
  const racingIn = including(round.beside?.racingIn, channelId);
  scope.tx.putIfChanged('round', userId, round, withMarks(round, { ...choice, racingIn }));
}

/** Which of a round and the race in its channel the member chose last. This is undefined if the race is new to them. */
function choiceOf({ beside }: OpenRound, race: OpenRace): 'round' | 'race' | undefined {
  if (beside?.knownRaceId !== raceIdOf(race)) return undefined;
  return beside.racingIn?.includes(race.channelId) ? 'race' : 'round';
}

/** Whether a race is beside this round, and the round's player has yet to choose between the two. */
export const isUnchosen = (round: OpenRound, race: OpenRace): boolean =>
  round.channelId === race.channelId && !choiceOf(round, race);

/** Whether a match in the member's channel takes their numbers, rather than any round that they have. */
export function takesNumbersBefore(match: OpenMatch, round: OpenRound | undefined): boolean {
  if (match.kind === 'duel' || round?.channelId !== match.channelId) return true;
  return match.kind === 'race' && choiceOf(round, match) === 'race';
}

/** Keeps a number unjudged, in place of any earlier one, and asks which game it is for. */
export function askWhichGame(
  { tx }: Scope,
  { userId }: Actor,
  round: OpenRound,
  race: OpenRace,
  guess: number,
): Outcome {
  tx.put('round', userId, withMarks(round, { waiting: guess }));
  return { kind: 'which-game-asked', guess, mode: round.rules.mode, roundId: round.id, raceId: race.id };
}

/** Whether the member may be typing numbers for this race: they are racing, or have not chosen. */
export const mayBeRacing = (round: OpenRound, race: OpenRace): boolean =>
  round.beside?.racingIn?.includes(race.channelId) || isUnchosen(round, race);

/** Call this when a match ends, so that a late number from one of its players does not cost a guess in their round. */
export function startGracePeriod(
  { tx, now }: Scope,
  channelId: string,
  wasPlaying: (userId: string, round: OpenRound) => boolean,
): void {
  const spared = { channelId, until: now + GRACE_PERIOD_MS };
  for (const [userId, round] of tx.list('round')) {
    if (wasPlaying(userId, round)) tx.put('round', userId, withMarks(round, { spared }));
  }
}

/** A member who lost a duel by silence may not have seen it end, so their next number there is free at any time. */
export function noteForfeit({ tx }: Scope, userId: string, channelId: string): void {
  const round = tx.live('round', userId);
  if (round)
    tx.put('round', userId, withMarks(round, { forfeitedIn: including(round.beside?.forfeitedIn, channelId) }));
}

export function isInGracePeriod(scope: Scope, { beside = {} }: OpenRound, channelId: string): boolean {
  const { spared, forfeitedIn = [] } = beside;
  const isJustOver = spared?.channelId === channelId && isWaitingFor(scope, spared.until, GRACE_PERIOD_MS);
  return isJustOver || forfeitedIn.includes(channelId);
}

/** Uses up the one free number that follows a duel lost by silence. */
export const afterFreeNumber = (round: OpenRound, channelId: string): OpenRound =>
  withMarks(round, { forfeitedIn: round.beside?.forfeitedIn?.filter((id) => id !== channelId) });
