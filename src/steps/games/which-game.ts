import type { Game, OpenMatch } from '../../records/games.ts';
import { memberOf } from '../members.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import type { Guessable } from './kind.ts';
import { kindOf, takesGuesses } from './kinds.ts';
import { roundOf, takeUpDaily } from './round.ts';
import { answerLateGuess, timeOutRound } from './time-outs.ts';

/** In place of a game's id: whichever solo round the member has open. */
export const OWN_ROUND = 'own';

/** How a move was made: typed, by command, or on the button of the game with this id. */
export type Way = { readonly by: 'message' | 'command' } | { readonly by: 'button'; readonly gameId: string };

export const wayOf = (gameId?: string): Way => (gameId === undefined ? { by: 'command' } : { by: 'button', gameId });

export function openMatchIn(scope: Scope, channelId: string): OpenMatch | undefined {
  const match = scope.tx.live('match', channelId);
  return match && !kindOf(match).hasRunOut(scope, match) ? match : undefined;
}

/** The games that a member's move could mean, best first. */
export function gamesFor(scope: Scope, { userId, channelId }: Actor, way: Way): Game[] {
  const round = roundOf(scope, userId);
  const open = openMatchIn(scope, channelId);
  const match = open && kindOf(open).admits(open, userId) ? open : undefined;
  const isRoundFirst = round?.channelId === channelId && match && kindOf(match).claim === 'last';
  const games = (isRoundFirst ? [round, match] : [match, round]).filter((game) => game !== undefined);
  switch (way.by) {
    case 'command':
      return games;
    case 'message':
      return games.filter((game) => game.channelId === channelId);
    case 'button':
      return games.filter((game) => (way.gameId === OWN_ROUND ? game === round : game.id === way.gameId));
  }
}

/** Closes a round that has run out, and takes up a daily whose button was pressed. Resolves to any refusal of that. */
export async function readyRound(scope: Scope, actor: Actor, way: Way): Promise<Outcome | undefined> {
  await timeOutRound(scope, actor.userId);
  const aside = scope.tx.live('aside', actor.userId);
  if (way.by !== 'button' || aside?.id !== way.gameId) return undefined;
  const outcome = await takeUpDaily(scope, actor, aside);
  return outcome.kind === 'round-started' ? undefined : outcome;
}

/** The game that a number means, or else what to tell the member. A message that means no game is chat. */
export async function gameOfNumber(
  scope: Scope,
  actor: Actor,
  way: Way,
): Promise<{ game?: Guessable; answer?: Outcome }> {
  const refusal = await readyRound(scope, actor, way);
  if (refusal) return { answer: refusal };
  const game = gamesFor(scope, actor, way).find(takesGuesses);
  const mayBeLate = way.by !== 'button' && game?.kind !== 'duel';
  const isAnyChannel = way.by === 'command' && !game;
  const late = mayBeLate && answerLateGuess(scope, actor.userId, isAnyChannel ? undefined : actor.channelId);
  return late ? { answer: late } : { game };
}

/** Why a move, or the button of the game with this id, found nothing to act on. */
export async function noGameFound(scope: Scope, { userId, channelId }: Actor, gameId?: string): Promise<Outcome> {
  const { tx } = scope;
  const isNamed = gameId !== undefined && gameId !== OWN_ROUND;
  const match = openMatchIn(scope, channelId);
  const isHost = match?.kind === 'giveaway' && match.hostId === userId;
  if (isHost && (gameId === undefined || gameId === match.id)) return refused('own-giveaway');
  if (!isNamed && tx.live('aside', userId)) return refused('daily-aside');
  const round = (await memberOf(scope, userId)).lastRound;
  const isOfLastRound = gameId === OWN_ROUND || gameId === round?.id;
  if (round?.ending === 'timed-out' && isOfLastRound) return { kind: 'round-timed-out', round };
  if (!isNamed) return refused('no-round');
  const rounds = [...tx.list('round'), ...tx.list('aside')];
  const isOpen = match?.id === gameId || rounds.some(([, { id }]) => id === gameId);
  return refused(isOpen ? 'not-your-round' : 'game-over');
}
