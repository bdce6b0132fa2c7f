import type { ParsedNumber } from '../game/parse.ts';
import { hasSeen } from '../game/seen.ts';
import type { Offer } from '../records/games.ts';
import { currentSituation, type MoveResult, playNumber } from '../steps/games/numbers.ts';
import { quitWithoutButton } from '../steps/games/quitting.ts';
import { beginRound } from '../steps/games/round.ts';
import { meaningOfNumber } from '../steps/games/which-game.ts';
import { isBlocked } from '../steps/members.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { runAction } from './run.ts';

export const WORDS = ['again', 'yes', 'no', 'quit'] as const;

/** A typed message after parsing. `number-in-words` is a sentence to the bot that has a number, such as "is it 20?". */
export type Typed = ParsedNumber | { readonly kind: (typeof WORDS)[number] | 'number-in-words' };

export type TypedResult = MoveResult | 'offer-declined';

/** A typed message does not expire as a command does, so it can wait longer for a slow store. */
export const handleTypedMessage = (deps: Deps, actor: Actor, typed: Typed): Promise<TypedResult> =>
  runAction(deps, actor, (scope) => handle(scope, actor, typed), { canWait: true });

async function handle(scope: Scope, actor: Actor, typed: Typed): Promise<TypedResult> {
  if (isBlocked(scope, actor.userId)) return 'no-game';
  const offer = scope.tx.live('offer', actor.userId);
  if (offer?.channelId === actor.channelId && offer.dueAt > scope.now) {
    if (hasSeen(offer.seen, actor.eventId)) return 'repeat';
    if (acceptsOffer(scope, actor, offer, typed)) return beginRound(scope, actor, offer.rules);
    if (typed.kind === 'no') return 'offer-declined';
  }

  switch (typed.kind) {
    case 'quit':
      return quitWithoutButton(scope, actor);
    case 'number':
    case 'malformed':
      return playNumber(scope, actor, typed);
    case 'number-in-words':
      if (!('game' in meaningOfNumber(await currentSituation(scope, actor)))) return 'no-game';
      return playNumber(scope, actor, { kind: 'malformed' });
    default:
      return 'no-game';
  }
}

function acceptsOffer({ tx }: Scope, { userId }: Actor, offer: Offer, { kind }: Typed): boolean {
  const accepts = kind === 'again' || (kind === 'yes' && !offer.hasChatted);
  if (accepts || kind === 'no') tx.delete('offer', userId);
  else if (!offer.hasChatted) tx.put('offer', userId, { ...offer, hasChatted: true });
  return accepts;
}
