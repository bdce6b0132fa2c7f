import type { OpenRound } from '../../records/games.ts';
import type { Actor, Scope } from '../scope.ts';
import { isWaitingFor } from './deadlines.ts';

// What a race or duel does to the rounds that its players have open meanwhile.

const GRACE_PERIOD_MS = 10_000;

/** From now on the member's numbers here are for the race, until they play their round again. */
export function noteRacing({ tx }: Scope, { userId, channelId }: Actor): void {
  const round = tx.live('round', userId);
  if (!round || isRacing(round, channelId)) return;
  tx.put('round', userId, { ...round, racingIn: [...(round.racingIn ?? []), channelId] });
}

export const isRacing = ({ racingIn }: OpenRound, channelId: string): boolean => racingIn?.includes(channelId) ?? false;

/** At the end of a match, keeps its players' late numbers from being spent in their rounds. */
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
