import type { ParsedNumber } from '../game/parse.ts';
import { hasSeen } from '../game/seen.ts';
import type { Offer } from '../records/games.ts';
import { isTypeable, kindOf } from '../steps/games/kinds.ts';
import { beginRound } from '../steps/games/round.ts';
import { targetOfNumber, targetOfQuit } from '../steps/games/which-game.ts';
import { isBlocked } from '../steps/members.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { runAction } from './run.ts';

export const WORDS = ['again', 'yes', 'no', 'quit'] as const;

/** A typed message after parsing: a number, something close to a number, or one of `WORDS`. */
export type Typed = ParsedNumber | { readonly kind: (typeof WORDS)[number] };

export const isNumberLike = (typed: Typed): typed is ParsedNumber => typed.kind === 'number' || typed.kind === 'nearly';

/** Resolves to undefined if the bot should not reply. */
export const handleTypedMessage = (deps: Deps, actor: Actor, typed: Typed): Promise<Outcome | undefined> =>
  runAction(deps, actor, (scope) => handle(scope, actor, typed), { canWait: true });

async function handle(scope: Scope, actor: Actor, typed: Typed): Promise<Outcome | undefined> {
  if (isBlocked(scope, actor.userId)) return undefined;
  const offer = scope.tx.live('offer', actor.userId);
  if (offer?.channelId === actor.channelId && offer.dueAt > scope.now) {
    if (hasSeen(offer.seen, actor.eventId)) return undefined;
    if (acceptsOffer(scope, actor, offer, typed)) return beginRound(scope, actor, offer.rules);
  }
  if (typed.kind === 'quit') return handleTypedQuit(scope, actor);
  return isNumberLike(typed) ? handleTypedNumber(scope, actor, typed) : undefined;
}

function acceptsOffer({ tx }: Scope, { userId }: Actor, offer: Offer, { kind }: Typed): boolean {
  const accepts = kind === 'again' || (kind === 'yes' && !offer.hasChatted);
  if (accepts || kind === 'no') tx.delete('offer', userId);
  else if (!offer.hasChatted) tx.put('offer', userId, { ...offer, hasChatted: true });
  return accepts;
}

async function handleTypedQuit(scope: Scope, actor: Actor): Promise<Outcome | undefined> {
  const target = await targetOfQuit(scope, actor, { by: 'message' });
  if (!target.game) return target.answer;
  const game = isTypeable(target.game) ? kindOf(target.game).markSeen(scope, actor, target.game) : target.game;
  return game && kindOf(game).quit(scope, actor, game);
}

async function handleTypedNumber(scope: Scope, actor: Actor, parsed: ParsedNumber): Promise<Outcome | undefined> {
  const target = await targetOfNumber(scope, actor, { by: 'message' }, parsed);
  if (!target.game) {
    const isChat = parsed.kind === 'nearly' && target.answer?.kind === 'giveaway-button-only';
    return isChat ? undefined : target.answer;
  }
  if (!isTypeable(target.game)) return undefined;
  const game = kindOf(target.game).markSeen(scope, actor, target.game);
  return game && kindOf(game).guess(scope, actor, { ...target, game }, parsed);
}
