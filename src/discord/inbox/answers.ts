import { isStillOpen, peekMatch } from '../../actions/peek.ts';
import type { DuelSummary, RaceSummary } from '../../steps/games/summaries.ts';
import { gameChangedBy, type Outcome, openGameIn } from '../../steps/outcomes.ts';
import type { Actor } from '../../steps/scope.ts';
import { type Context, textIn } from '../context.ts';
import type { Crowd } from '../outbox/outgoing.ts';
import { countedMisses } from '../views/giveaway.ts';
import { matchRestated } from '../views/match.ts';
import type { View } from '../views/view.ts';

/** Nobody is waiting for an answer after this, and a nonce lasts little longer. */
const ANSWER_LIFE_MS = 120_000;

/** Answers a member in their channel. Unlike a notice this may be dropped, and it is once its game is over. */
export function sendAnswer(context: Context, actor: Actor, view: View, outcome?: Outcome): void {
  const { deps, outbox } = context;
  const game = outcome && (openGameIn(outcome) ?? gameChangedBy(outcome));
  const expiresAt = deps.now() + ANSWER_LIFE_MS;
  const isWanted = (): boolean => deps.now() < expiresAt && (!game || isStillOpen(deps, actor, game));
  const crowd = outcome && crowdOf(context, actor, outcome, isWanted);
  outbox.send(actor, { kind: 'answer', userId: actor.userId, view: () => view, isWanted, crowd });
}

function crowdOf(context: Context, actor: Actor, outcome: Outcome, isWanted: () => boolean): Crowd | undefined {
  const game = openGameIn(outcome);
  if (game?.kind === 'giveaway') {
    const view = (count: number): View => countedMisses(count, textIn(context, actor.guildId));
    return { key: game.id, roundsUp: 'overflow', view, isWanted };
  }
  const isOvertaken = outcome.kind === 'match-free-miss' && outcome.why === 'outside' && game?.kind === 'race';
  return isOvertaken ? restating(context, actor, game) : undefined;
}

/** Stands for answers by showing the match as it is when the message leaves. */
export function restating(context: Context, actor: Actor, match: RaceSummary | DuelSummary): Crowd {
  const { deps } = context;
  return {
    key: match.id,
    roundsUp: 'always',
    view: () => matchRestated(peekMatch(deps, actor) ?? match, textIn(context, actor.guildId)),
    isWanted: () => isStillOpen(deps, actor, match),
  };
}
