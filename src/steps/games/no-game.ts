import { memberOf } from '../members.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { isHostOf } from './giveaway.ts';
import { openMatchIn } from './kinds.ts';
import { statusOf } from './status.ts';

// These are the replies to a move that matches no game. A member with a game elsewhere is never told they have none.

/** A button carries this instead of a game id to mean whichever solo round the member has open. */
export const OWN_ROUND = 'own';

export async function noGame(scope: Scope, actor: Actor): Promise<Outcome> {
  const status = await statusOf(scope, actor);
  // The status reports any time-out, so the member's next number does not need to report it again.
  scope.tx.delete('timeout', actor.userId);
  return { kind: 'refused', why: status.games.length > 0 || status.hasPausedDaily ? 'not-here' : 'no-round', status };
}

export async function answerStaleButton(scope: Scope, actor: Actor, gameId: string): Promise<Outcome> {
  const { tx } = scope;
  const { lastRound } = await memberOf(scope, actor.userId);
  const isOfLastRound = gameId === OWN_ROUND ? !tx.live('aside', actor.userId) : gameId === lastRound?.id;
  if (lastRound?.ending === 'timed-out' && isOfLastRound) return { kind: 'round-timed-out', round: lastRound };
  if (gameId === OWN_ROUND) return noGame(scope, actor);

  const match = openMatchIn(scope, actor.channelId);
  if (match?.id === gameId && isHostOf(match, actor.userId)) return refused('own-giveaway');
  const isOpen = match?.id === gameId || [...tx.list('round'), ...tx.list('aside')].some(([, { id }]) => id === gameId);
  return { kind: 'refused', why: isOpen ? 'not-your-round' : 'game-over', status: await statusOf(scope, actor) };
}
