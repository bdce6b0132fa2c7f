// A round is paused whenever its player's numbers may be meant for another game in its channel, so that such a number
// never costs a guess. Only `continueRound` ends a pause.

import type { Actor, Scope } from '../scope.ts';

/**
 * Call this when a game begins in a channel. It pauses the rounds of `players` there, or with none given, every round.
 */
export function pauseRoundsIn({ tx }: Scope, channelId: string, players?: readonly string[]): void {
  for (const [userId, round] of tx.list('round')) {
    const isAffected = round.channelId === channelId && (players?.includes(userId) ?? true);
    if (isAffected && !round.isPaused) tx.put('round', userId, { ...round, isPaused: true });
  }
}

/**
 * Call this when a member plays another game. Their round there gets its full time again, so that it is not lost
 * meanwhile.
 */
export function pauseOwnRound({ tx, now, deps }: Scope, { userId, channelId }: Actor): void {
  const round = tx.live('round', userId);
  if (round?.channelId === channelId)
    tx.put('round', userId, { ...round, isPaused: true, dueAt: now + deps.roundTimeoutMs });
}
