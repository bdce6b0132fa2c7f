import type { Reading } from '../game/parse.ts';
import { gameToGuessIn, judge } from '../steps/games/guesses.ts';
import { answerLateGuess } from '../steps/games/time-outs.ts';
import { catchUp, whyNoGame } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** A guess by command, or on the card of the game with this id. */
export function submitGuess(deps: Deps, actor: Actor, reading: Reading, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const refusal = await catchUp(scope, actor, gameId);
    if (refusal) return refusal;
    const game = gameToGuessIn(scope, actor, gameId);
    const mayBeLate = gameId === undefined && game?.kind !== 'duel';
    const late = mayBeLate && answerLateGuess(scope, actor.userId, game && actor.channelId);
    return late || (game ? judge(scope, actor, game, reading) : whyNoGame(scope, actor, gameId));
  });
}
