import type { Reading } from '../game/parse.ts';
import { hasSeen, withSeen } from '../game/seen.ts';
import type { Offer } from '../records/games.ts';
import { isBlocked } from '../steps/blocks.ts';
import { admitTyped } from '../steps/games/giveaway.ts';
import { gameToGuessIn, judge } from '../steps/games/guesses.ts';
import { saveMatch } from '../steps/games/matches.ts';
import { beginRound, endRound, roundOf } from '../steps/games/round.ts';
import { summaryOf } from '../steps/games/summaries.ts';
import { answerLateGuess, timeOutRound } from '../steps/games/time-outs.ts';
import { gamesFor } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { act } from './run.ts';

/** Unlike a command, a message does not expire, so it can wait behind a crowd. A store that hangs fails it sooner. */
const TYPED_DEADLINE_MS = 15_000;

export const WORDS = ['again', 'yes', 'no', 'quit'] as const;

/** A typed message, as far as the game cares. */
export type Typed = Reading | { readonly kind: (typeof WORDS)[number] };

export const isNumberLike = (typed: Typed): typed is Reading => typed.kind === 'number' || typed.kind === 'nearly';

/** Undefined is silence. */
export const hearMessage = (deps: Deps, actor: Actor, typed: Typed): Promise<Outcome | undefined> =>
  act(deps, actor, (scope) => hear(scope, actor, typed), TYPED_DEADLINE_MS);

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

/** The word ends only a solo round, and none beside a duel that it could as well mean. */
async function hearQuit(scope: Scope, actor: Actor): Promise<Outcome | undefined> {
  await timeOutRound(scope, actor.userId);
  const round = roundOf(scope, actor.userId);
  if (round?.channelId !== actor.channelId || hasSeen(round.seen, actor.eventId)) return undefined;
  const duel = gamesFor(scope, actor).find((game) => game.kind === 'duel');
  return duel ? { kind: 'quit-unclear', games: [duel, round].map(summaryOf) } : endRound(scope, actor, round, 'quit');
}

async function hearNumber(scope: Scope, actor: Actor, reading: Reading): Promise<Outcome | undefined> {
  const { userId, channelId, eventId } = actor;
  await timeOutRound(scope, userId);
  const found = gameToGuessIn(scope, actor);
  const late = found?.kind !== 'duel' && answerLateGuess(scope, userId, channelId);
  if (late) return late;
  if (found?.channelId !== channelId || hasSeen(found.seen, eventId)) return undefined;
  // One list of seen ids would drop a crowd's stragglers, so each entry keeps its own.
  if (found.kind === 'giveaway')
    return (await admitTyped(scope, actor, found)) ? judge(scope, actor, found, reading) : undefined;
  const game = { ...found, seen: withSeen(found.seen, eventId) };
  if (game.kind === 'round') scope.tx.put('round', userId, game);
  else saveMatch(scope, game);
  return judge(scope, actor, game, reading);
}
