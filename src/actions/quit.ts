import { kindOf, summariesFor } from '../steps/games/kinds.ts';
import { gamesFor, noGameFound, readyRound, wayOf } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** Where it could mean two games it ends neither, since a wrong pick would cost a rating or a streak. */
export function quitGame(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const refusal = await readyRound(scope, actor, wayOf(gameId));
    if (refusal) return refusal;
    const games = gamesFor(scope, actor, wayOf(gameId));
    const quittable = games.filter((game) => kindOf(game).mayQuit(game, actor.userId));
    if (quittable.length > 1)
      return { kind: 'quit-unclear', games: await summariesFor(scope, actor.userId, quittable) };
    const game = quittable[0] ?? games[0];
    return game ? kindOf(game).quit(scope, actor, game) : noGameFound(scope, actor, gameId);
  });
}
