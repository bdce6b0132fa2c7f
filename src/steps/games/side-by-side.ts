import type { OpenRound } from '../../records/games.ts';
import type { Actor, Scope } from '../scope.ts';
import { isWaitingFor } from './deadlines.ts';

// A member can play a race or duel while their solo round is open. This file keeps match guesses out of that round.

const GRACE_PERIOD_MS = 10_000;

/** Sends the member's later numbers in this channel to the race, until they play their round again. */
export function noteRacing({ tx }: Scope, { userId, channelId }: Actor): void {
  const round = tx.live('round', userId);
  if (!round || isRacing(round, channelId)) return;
  tx.put('round', userId, { ...round, racingIn: [...(round.racingIn ?? []), channelId] });
}

export const isRacing = ({ racingIn }: OpenRound, channelId: string): boolean => racingIn?.includes(channelId) ?? false;

/** Call this when a match ends, so that a late number from one of its players does not cost a guess in their round. */
export function startGracePeriod(
  { tx, now }: Scope,
  channelId: string,
  wasPlaying: (userId: string, round: OpenRound) => boolean,
): void {
  const spared = { channelId, until: now + GRACE_PERIOD_MS };
  for (const [userId, round] of tx.list('round')) {
    if (wasPlaying(userId, round)) tx.put('round', userId, { ...round, spared });
  }
}

export const isInGracePeriod = (scope: Scope, { spared }: OpenRound, channelId: string): boolean =>
  spared?.channelId === channelId && isWaitingFor(scope, spared.until, GRACE_PERIOD_MS);
