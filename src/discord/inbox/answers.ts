import { isStillOpen, peekMatch } from '../../actions/peek.ts';
import type { DuelSummary, RaceSummary } from '../../steps/games/summaries.ts';
import { type Outcome, openGameIn } from '../../steps/outcomes.ts';
import type { Actor } from '../../steps/scope.ts';
import { type Context, textIn } from '../context.ts';
import type { Outgoing } from '../outbox/outgoing.ts';
import { countedMisses } from '../views/giveaway.ts';
import { matchPostscript } from '../views/match.ts';
import type { View } from '../views/view.ts';

/** Nobody is waiting for an answer after this, and a nonce lasts little longer. */
const ANSWER_LIFE_MS = 120_000;

/** Answers a member in their channel. Unlike a notice this may be dropped, and it is once its game is over. */
export function sendAnswer(context: Context, actor: Actor, view: View, outcome?: Outcome): void {
  const { deps, outbox } = context;
  const game = outcome && openGameIn(outcome);
  const expiresAt = deps.now() + ANSWER_LIFE_MS;
  const isOvertaken = outcome?.kind === 'match-free-miss' && outcome.why === 'outside' && game?.kind === 'race';
  const countView = (count: number): View => countedMisses(count, textIn(context, actor.guildId));
  outbox.send(actor, {
    view,
    isWanted: () => deps.now() < expiresAt && (!game || isStillOpen(deps, actor, game)),
    foldsInto: isOvertaken ? postscriptOf(context, actor, game) : undefined,
    misses: game?.kind === 'giveaway' ? { count: 1, viewOf: countView } : undefined,
  });
}

/** Shows the match as it stands when the message leaves. */
export function postscriptOf(context: Context, actor: Actor, match: RaceSummary | DuelSummary): Outgoing {
  const { deps } = context;
  return {
    get view() {
      const now = peekMatch(deps, actor);
      return matchPostscript(now?.kind === match.kind ? now : match, textIn(context, actor.guildId));
    },
    isWanted: () => isStillOpen(deps, actor, match),
  };
}
