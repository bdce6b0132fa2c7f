import type { Game, OpenGiveaway } from '../../records/games.ts';
import type { Outcome, Status } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { entryOf } from './entries.ts';
import { kindOf, summariesFor } from './kinds.ts';
import { roundOf } from './round.ts';
import { timedOutOf } from './time-outs.ts';

/** The status must fit in one message. */
const SHOWN_GAMES = 6;

/** Whether a member plays or hosts a game, so that it is among their games in every channel. */
export async function takesPartIn(scope: Scope, game: Game | OpenGiveaway, userId: string): Promise<boolean> {
  if (game.kind === 'giveaway') return game.hostId === userId || (await entryOf(scope, game.id, userId)).used > 0;
  return game.kind === 'round' || game.players.includes(userId);
}

/** Lists the games that a member takes part in or could join here. The one that takes their numbers comes first. */
export async function gamesOf(scope: Scope, { userId, channelId }: Actor): Promise<(Game | OpenGiveaway)[]> {
  const { tx } = scope;
  const round = roundOf(scope, userId);
  const matches = tx.list('match').filter(([, match]) => !kindOf(match).hasRunOut(scope, match));
  const here: (Game | OpenGiveaway)[] = [];
  const elsewhere: typeof here = [];
  for (const [, game] of [...matches, ...tx.list('giveaway')]) {
    const isHere = game.channelId === channelId;
    const isOpenToAll = game.kind === 'race' || game.kind === 'giveaway';
    if ((isHere && isOpenToAll) || (await takesPartIn(scope, game, userId))) (isHere ? here : elsewhere).push(game);
  }
  if (round) here.splice(round.channelId === channelId && !round.isPaused ? 0 : here.length, 0, round);
  return [...here, ...elsewhere];
}

export async function statusOf(scope: Scope, actor: Actor): Promise<Status> {
  const { tx } = scope;
  const { userId, channelId } = actor;
  return {
    games: await summariesFor(scope, actor, (await gamesOf(scope, actor)).slice(0, SHOWN_GAMES)),
    hasIdleDaily: tx.live('idleDaily', userId) !== undefined,
    timedOut: timedOutOf(scope, userId)?.round,
    isRaceComing: tx.live('standing', channelId) !== undefined && !tx.live('match', channelId),
  };
}

/** The reply to a move that matches no game. A member with a game elsewhere is never told that they have none. */
export async function noGame(scope: Scope, actor: Actor): Promise<Outcome> {
  const status = await statusOf(scope, actor);
  // The status reports any time-out, so the member's next number does not need to report it again.
  scope.tx.delete('timedOut', actor.userId);
  return { kind: 'refused', why: status.games.length > 0 || status.hasIdleDaily ? 'not-here' : 'no-round', status };
}
