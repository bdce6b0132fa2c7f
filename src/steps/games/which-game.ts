import type { Game, OpenMatch, Typeable } from '../../records/games.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { isRacing, isSpared } from './beside.ts';
import { pointToButton } from './giveaway.ts';
import type { Meaning } from './kind.ts';
import { isTypeable, kindOf, openMatchIn, summariesFor } from './kinds.ts';
import { deadButton, OWN_ROUND } from './no-game.ts';
import { roundOf, takeUpDaily } from './round.ts';
import { gamesOf } from './status.ts';
import { answerLateNumber, timedOutOf, timeOutRound } from './time-outs.ts';

// The one place that knows which game a move means.

/** How a move was made: typed, by command, or on the button of the game with this id. */
export type Way = { readonly by: 'message' | 'command' } | { readonly by: 'button'; readonly gameId: string };

export const wayOf = (gameId?: string): Way => (gameId === undefined ? { by: 'command' } : { by: 'button', gameId });

interface NoGame {
  readonly game?: undefined;
  /** Without one, a typed message was chat. */
  readonly answer?: Outcome;
}

export async function meaningOfNumber(scope: Scope, actor: Actor, way: Way): Promise<Meaning | NoGame> {
  const found =
    way.by === 'button' ? await gameOfButton(scope, actor, way.gameId) : await gameOfBareNumber(scope, actor, way);
  const { game } = found;
  if (!game) return found;
  if (game.kind === 'invitation') return {};
  const round = roundOf(scope, actor.userId);
  if (game !== round) return { game, other: round };
  return {
    game,
    other: matchToGuessIn(scope, actor),
    isSpared: way.by !== 'button' && isSpared(scope, round, actor.channelId),
  };
}

/** The game to give up. Where there is any doubt of it the member is asked, as a wrong pick costs a rating or a streak. */
export async function meaningOfQuit(scope: Scope, actor: Actor, way: Way): Promise<{ game: Game } | NoGame> {
  if (way.by === 'button') return gameOfButton(scope, actor, way.gameId);
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const first = firstInLine(scope, actor, way);
  const own = (await gamesOf(scope, actor)).filter((game) => kindOf(game).mayQuit(game, userId));
  const isInPlayHere = first !== undefined || own.some((game) => game.channelId === channelId);
  if (way.by === 'message' && !(isInPlayHere && own.length > 0)) return {};

  const [only, another] = own;
  if (!only) return first ? { game: first } : {};
  const isMeant = isTypeable(only) ? only === first : only.channelId === channelId;
  const isInDoubt =
    (only.kind === 'round' && isSpared(scope, only, channelId)) || (only.kind === 'duel' && way.by === 'message');
  if (isMeant && !another && !isInDoubt) return { game: only };
  return { answer: { kind: 'quit-unclear', status: { games: await summariesFor(scope, userId, own) } } };
}

function firstInLine(scope: Scope, actor: Actor, { by }: Way): Typeable | undefined {
  const round = roundOf(scope, actor.userId);
  const match = matchToGuessIn(scope, actor);
  if (match?.kind === 'duel') return match;
  if (match && round && isRacing(round, actor.channelId)) return match;
  if (round?.channelId === actor.channelId) return round;
  if (match) return match;
  const mayReachElsewhere = by !== 'message' && scope.tx.live('match', actor.channelId)?.kind !== 'giveaway';
  return mayReachElsewhere ? round : undefined;
}

function matchToGuessIn(scope: Scope, { userId, channelId }: Actor): (OpenMatch & Typeable) | undefined {
  const match = openMatchIn(scope, channelId);
  return match && isTypeable(match) && kindOf(match).admits(match, userId) ? match : undefined;
}

/** A number that was typed, or sent by command. It may be for a round that its player does not know has gone idle. */
async function gameOfBareNumber(scope: Scope, actor: Actor, way: Way): Promise<{ game: Game } | NoGame> {
  const { tx } = scope;
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const game = firstInLine(scope, actor, way);
  if (!game) {
    const match = tx.live('match', channelId);
    const pointer = match?.kind === 'giveaway' ? pointToButton(match, scope.now) : undefined;
    return { answer: answerLateNumber(scope, actor) ?? pointer };
  }
  // Only the first number after a time-out is told of it, and a match has taken that one.
  if (timedOutOf(scope, userId)?.channelId === channelId) tx.delete('timeout', userId);
  return { game };
}

/** A daily that was put aside is taken up by its buttons. */
async function gameOfButton(scope: Scope, actor: Actor, gameId: string): Promise<{ game: Game } | NoGame> {
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const aside = scope.tx.live('aside', userId);
  const takingUp = aside?.id === gameId ? await takeUpDaily(scope, actor, aside) : undefined;
  if (takingUp && takingUp.kind !== 'round-started') return { answer: takingUp };

  const round = roundOf(scope, userId);
  if (round && (gameId === round.id || gameId === OWN_ROUND)) return { game: round };
  const match = openMatchIn(scope, channelId);
  if (match?.id === gameId && kindOf(match).admits(match, userId)) return { game: match };
  return { answer: await deadButton(scope, actor, gameId) };
}
