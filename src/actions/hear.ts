import type { Reading } from '../game/parse.ts';
import { hasSeen } from '../game/seen.ts';
import type { Offer } from '../records/games.ts';
import { isTypeable, kindOf } from '../steps/games/kinds.ts';
import { beginRound } from '../steps/games/round.ts';
import { meaningOfNumber, meaningOfQuit } from '../steps/games/which-game.ts';
import { isBlocked } from '../steps/members.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { act } from './run.ts';

export const WORDS = ['again', 'yes', 'no', 'quit'] as const;

/** A typed message, as far as the game cares. */
export type Typed = Reading | { readonly kind: (typeof WORDS)[number] };

export const isNumberLike = (typed: Typed): typed is Reading => typed.kind === 'number' || typed.kind === 'nearly';

/** Undefined is silence. */
export const hearMessage = (deps: Deps, actor: Actor, typed: Typed): Promise<Outcome | undefined> =>
  act(deps, actor, (scope) => hear(scope, actor, typed), { canWait: true });

async function hear(scope: Scope, actor: Actor, typed: Typed): Promise<Outcome | undefined> {
  if (isBlocked(scope, actor.userId)) return undefined;
  const offer = scope.tx.live('offer', actor.userId);
  if (offer?.channelId === actor.channelId && offer.dueAt > scope.now) {
    if (hasSeen(offer.seen, actor.eventId)) return undefined;
    if (takesOffer(scope, actor, offer, typed)) return beginRound(scope, actor, offer.rules);
  }
  if (typed.kind === 'quit') return hearQuit(scope, actor);
  return isNumberLike(typed) ? hearNumber(scope, actor, typed) : undefined;
}

function takesOffer({ tx }: Scope, { userId }: Actor, offer: Offer, { kind }: Typed): boolean {
  const takes = kind === 'again' || (kind === 'yes' && !offer.hasChatted);
  if (takes || kind === 'no') tx.delete('offer', userId);
  else if (!offer.hasChatted) tx.put('offer', userId, { ...offer, hasChatted: true });
  return takes;
}

async function hearQuit(scope: Scope, actor: Actor): Promise<Outcome | undefined> {
  const meaning = await meaningOfQuit(scope, actor, { by: 'message' });
  if (!meaning.game) return meaning.answer;
  const game = isTypeable(meaning.game) ? kindOf(meaning.game).hear(scope, actor, meaning.game) : meaning.game;
  return game && kindOf(game).quit(scope, actor, game);
}

async function hearNumber(scope: Scope, actor: Actor, reading: Reading): Promise<Outcome | undefined> {
  const meaning = await meaningOfNumber(scope, actor, { by: 'message' });
  if (!meaning.game) return meaning.answer;
  if (!isTypeable(meaning.game)) return undefined;
  const game = kindOf(meaning.game).hear(scope, actor, meaning.game);
  return game && kindOf(game).guess(scope, actor, { ...meaning, game }, reading);
}
