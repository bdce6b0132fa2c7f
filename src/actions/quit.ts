import { kindOf } from '../steps/games/kinds.ts';
import { noGame } from '../steps/games/no-game.ts';
import { endRound } from '../steps/games/round.ts';
import { meaningOfQuit, wayOf } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import { refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** By command, or on the card of the game with this id. */
export function quitGame(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const meaning = await meaningOfQuit(scope, actor, wayOf(gameId));
    return meaning.game
      ? kindOf(meaning.game).quit(scope, actor, meaning.game)
      : (meaning.answer ?? noGame(scope, actor));
  });
}

/** The answer to the question that a daily asks before it is given up. */
export function giveUpDaily(deps: Deps, actor: Actor, dailyId: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const meaning = await meaningOfQuit(scope, actor, wayOf(dailyId));
    if (!meaning.game) return meaning.answer ?? noGame(scope, actor);
    return meaning.game.kind === 'round' ? endRound(scope, actor, meaning.game, 'quit') : refused('game-over');
  });
}
