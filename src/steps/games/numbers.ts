import type { ParsedNumber } from '../../game/parse.ts';
import { hasSeen, withSeen } from '../../game/seen.ts';
import type { Guessable } from '../../records/games.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import { pointToButton } from './giveaway.ts';
import { kindOf, openMatchIn } from './kinds.ts';
import { saveMatch } from './matches.ts';
import { pauseOwnRound } from './pauses.ts';
import { freeGuess } from './round.ts';
import { timeOutRound } from './time-outs.ts';
import { meaningOfNumber, type Situation, situationOf } from './which-game.ts';

/** `no-game` means that no game took the move, and `repeat` that it is a message which was handled before. */
export type MoveResult = Outcome | 'no-game' | 'repeat';

/** Closes the member's round if its time is up, and then reads their situation in their channel. */
export async function currentSituation(scope: Scope, actor: Actor): Promise<Situation> {
  await timeOutRound(scope, actor.userId);
  return situationOf(scope.tx, actor, openMatchIn(scope, actor.channelId), scope.now);
}

/** Acts on a number that was typed or sent by command. */
export async function playNumber(scope: Scope, actor: Actor, parsed: ParsedNumber): Promise<MoveResult> {
  const { tx, now } = scope;
  const situation = await currentSituation(scope, actor);
  const meaning = meaningOfNumber(situation);
  // Only the first number after a time-out is told of it, and a race or duel takes that number instead.
  if (situation.timedOut) tx.delete('timedOut', actor.userId);
  switch (meaning.kind) {
    case 'guess':
      return ifUnseen(scope, actor, meaning.game, (game) => guessIn(scope, actor, game, parsed));
    case 'paused':
      return ifUnseen(scope, actor, meaning.game, (round) => freeGuess(scope, actor, round, 'paused'));
    case 'timed-out':
      return { kind: 'round-timed-out', round: meaning.timedOut.round };
    case 'idle-daily':
      tx.put('idleDaily', actor.userId, { ...meaning.idleDaily, wasTold: true });
      return { kind: 'daily-aside' };
    case 'not-entered':
      return parsed.kind === 'number' ? pointToButton(meaning.giveaway, now) : 'no-game';
    case 'no-game':
      return 'no-game';
  }
}

/** A guess in a race or duel also pauses the member's round in that channel. */
export function guessIn(scope: Scope, actor: Actor, game: Guessable, parsed: ParsedNumber): Awaitable<Outcome> {
  if (game.kind !== 'round') pauseOwnRound(scope, actor);
  return kindOf(game).guess(scope, actor, game, parsed);
}

/** Records a typed message in its game and then makes the move, unless the message is a duplicate or too old. */
export function ifUnseen<G extends Guessable>(
  scope: Scope,
  { userId, eventId, isTyped }: Actor,
  game: G,
  move: (game: G) => Awaitable<Outcome>,
): Awaitable<MoveResult> {
  if (!isTyped) return move(game);
  if (hasSeen(game.seen, eventId)) return 'repeat';
  const updated: Guessable = { ...game, seen: withSeen(game.seen, eventId) };
  if (updated.kind === 'round') scope.tx.put('round', userId, updated);
  else saveMatch(scope, updated);
  return move(updated as G);
}
