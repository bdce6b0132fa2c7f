import type { ParsedNumber } from '../game/parse.ts';
import { hasSeen } from '../game/seen.ts';
import type { Offer } from '../records/games.ts';
import { isTypeable, kindOf } from '../steps/games/kinds.ts';
import { beginRound } from '../steps/games/round.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { defaultGame, targetOfNumber, targetOfQuit } from '../steps/games/which-game.ts';
import { isBlocked } from '../steps/members.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { runAction } from './run.ts';

export const WORDS = ['again', 'yes', 'no', 'quit'] as const;

/** A typed message after parsing. `number-in-words` is a sentence to the bot that has a number, such as "is it 20?". */
export type Typed = ParsedNumber | { readonly kind: (typeof WORDS)[number] | 'number-in-words' };

/** The reply to a typed message. It is `chat` if the message was no move, and undefined if the move needs no reply. */
type Reply = Outcome | 'chat' | undefined;

export const isNumberLike = (typed: Typed): typed is ParsedNumber => typed.kind === 'number' || typed.kind === 'nearly';

export const handleTypedMessage = (deps: Deps, actor: Actor, typed: Typed): Promise<Reply> =>
  runAction(deps, actor, (scope) => handle(scope, actor, typed), { canWait: true });

async function handle(scope: Scope, actor: Actor, typed: Typed): Promise<Reply> {
  if (isBlocked(scope, actor.userId)) return 'chat';
  const offer = scope.tx.live('offer', actor.userId);
  if (offer?.channelId === actor.channelId && offer.dueAt > scope.now) {
    if (hasSeen(offer.seen, actor.eventId)) return undefined;
    if (acceptsOffer(scope, actor, offer, typed)) return beginRound(scope, actor, offer.rules);
    if (typed.kind === 'no') return undefined;
  }
  if (typed.kind === 'quit') return handleTypedQuit(scope, actor);
  if (typed.kind === 'number-in-words') {
    await timeOutRound(scope, actor.userId);
    return defaultGame(scope, actor, { by: 'message' }) ? handleTypedNumber(scope, actor, { kind: 'nearly' }) : 'chat';
  }
  return isNumberLike(typed) ? handleTypedNumber(scope, actor, typed) : 'chat';
}

function acceptsOffer({ tx }: Scope, { userId }: Actor, offer: Offer, { kind }: Typed): boolean {
  const accepts = kind === 'again' || (kind === 'yes' && !offer.hasChatted);
  if (accepts || kind === 'no') tx.delete('offer', userId);
  else if (!offer.hasChatted) tx.put('offer', userId, { ...offer, hasChatted: true });
  return accepts;
}

async function handleTypedQuit(scope: Scope, actor: Actor): Promise<Reply> {
  const target = await targetOfQuit(scope, actor, { by: 'message' });
  if (!target.game) return target.answer ?? 'chat';
  const game = isTypeable(target.game) ? kindOf(target.game).markSeen(scope, actor, target.game) : target.game;
  return game && kindOf(game).quit(scope, actor, game);
}

async function handleTypedNumber(scope: Scope, actor: Actor, parsed: ParsedNumber): Promise<Reply> {
  const target = await targetOfNumber(scope, actor, { by: 'message' }, parsed);
  if (!target.game) {
    const isChat = parsed.kind === 'nearly' && target.answer?.kind === 'giveaway-button-only';
    return isChat ? 'chat' : (target.answer ?? 'chat');
  }
  if (!isTypeable(target.game)) return undefined;
  const game = kindOf(target.game).markSeen(scope, actor, target.game);
  return game && kindOf(game).guess(scope, actor, { ...target, game }, parsed);
}
