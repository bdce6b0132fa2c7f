import { type GameReference, isStillOpen, peekMatch } from '../../actions/peek.ts';
import type { AnswerGroup } from '../../discord/outbox/outgoing.ts';
import type { DuelSummary, RaceSummary } from '../../steps/games/summaries.ts';
import { gameChangedBy, type Outcome, openGameIn } from '../../steps/outcomes.ts';
import type { Actor } from '../../steps/scope.ts';
import { matchRestated } from '../../views/match.ts';
import type { View } from '../../views/view.ts';
import { type Context, textIn } from '../context.ts';

/** Nobody is still waiting for an answer after this time, and Discord forgets a nonce soon afterwards. */
const ANSWER_LIFE_MS = 120_000;

/**
 * Queues an answer in the member's channel. Unlike a notice it is not saved, and it is dropped once its game is over.
 */
export function sendAnswer(context: Context, actor: Actor, view: View, outcome?: Outcome): void {
  const { deps, outbox } = context;
  const games = outcome ? gamesShownBy(outcome, actor) : [];
  const isFresh = freshness(context);
  const isWanted = (): boolean => isFresh() && games.every((game) => isStillOpen(deps, actor, game));
  const isOvertaken = outcome?.kind === 'match-free-miss' && outcome.why === 'outside' && outcome.match.kind === 'race';
  const group = isOvertaken && !outcome.hasPausedRound ? restatingGroup(context, actor, outcome.match) : undefined;
  outbox.send(actor, { kind: 'answer', userId: actor.userId, view: () => view, isWanted, group });
}

function gamesShownBy(outcome: Outcome, { channelId }: Actor): readonly GameReference[] {
  if (outcome.kind === 'quit-unclear') return outcome.status.games;

  if (outcome.kind === 'giveaway-button-only') return [{ kind: 'giveaway', id: outcome.id, channelId }];
  const game = openGameIn(outcome) ?? gameChangedBy(outcome);
  return game ? [game] : [];
}

/** Tells a member that their typed move failed. In a crowd, one line may count several failures. */
export function sendFailure(context: Context, actor: Actor, content: string): void {
  const { guildId, userId } = actor;
  const isWanted = freshness(context);
  const view = (count: number): View => ({ content: textIn(context, guildId).notes.moreFailed(count) });
  const group: AnswerGroup = { key: 'failed', collapses: 'overflow', view, isWanted };
  context.outbox.send(actor, { kind: 'answer', userId, view: () => ({ to: userId, content }), isWanted, group });
}

function freshness({ deps }: Context): () => boolean {
  const expiresAt = deps.now() + ANSWER_LIFE_MS;
  return () => deps.now() < expiresAt;
}

/** Groups answers that can be replaced by one line, which shows the match as it stands at posting time. */
export function restatingGroup(context: Context, actor: Actor, match: RaceSummary | DuelSummary): AnswerGroup {
  const { deps } = context;
  return {
    key: match.id,
    collapses: 'always',
    view: () => matchRestated(peekMatch(deps, actor) ?? match, textIn(context, actor.guildId)),
    isWanted: () => isStillOpen(deps, actor, match),
  };
}
