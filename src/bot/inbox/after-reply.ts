import { isDeepStrictEqual } from 'node:util';
import { peekMatch } from '../../actions/peek.ts';
import { cancelUnseenStart } from '../../actions/start.ts';
import { overflowLineOf } from '../../discord/outbox/outgoing.ts';
import type { DuelSummary, RaceSummary, Summary } from '../../steps/games/summaries.ts';
import { gameChangedBy, type Outcome } from '../../steps/outcomes.ts';
import type { Actor } from '../../steps/scope.ts';
import { viewOf } from '../../views/outcome.ts';
import { type Context, channelAudience } from '../context.ts';
import { restatingGroup, sendAnswer } from './answers.ts';

// The channel messages that may be needed after the reply to an interaction has succeeded or failed.

export type ReplyResult = 'shown' | 'expired' | 'unsure';

/**
 * Posts a saved move whose reply failed. A new game is cancelled instead if its player saw an error or cannot be shown
 * it.
 */
export async function recoverFailedReply(
  context: Context,
  actor: Actor,
  outcome: Outcome,
  result: ReplyResult,
): Promise<void> {
  const { deps, outbox } = context;
  const game = gameChangedBy(outcome);
  if (!game) return;
  const isNew = game.id === actor.eventId;
  if (isNew && (result === 'expired' || !outbox.canPost(actor.channelId))) return cancelUnseenStart(deps, actor);
  outbox.noteFailure({ guildId: actor.guildId, channelId: game.channelId });
  showInItsChannel(context, actor, outcome, game);
}

export function showInItsChannel(context: Context, actor: Actor, outcome: Outcome, { channelId }: Summary): void {
  const player = { ...actor, channelId };
  const audience = channelAudience(context, player, actor.userId);
  sendAnswer(context, player, viewOf(outcome, audience), outcome);
}

/**
 * Posts the current range if this reply may have arrived out of order, which can happen because replies skip the
 * outbox.
 */
export function restateIfOutOfOrder(
  context: Context,
  actor: Actor,
  shown: RaceSummary | DuelSummary,
  wasBusy: boolean,
): void {
  const match = peekMatch(context.deps, actor);
  if (match?.id === shown.id && (wasBusy || !isDeepStrictEqual(match, shown))) {
    context.outbox.send(actor, overflowLineOf(restatingGroup(context, actor, shown)));
  }
}
