import { rivalOf } from '../game/duel.ts';
import { winDuel } from '../steps/games/duel.ts';
import { callOff } from '../steps/games/matches.ts';
import { endRound } from '../steps/games/round.ts';
import { summaryOf } from '../steps/games/summaries.ts';
import { catchUp, gamesFor, isForAll, whyNoGame } from '../steps/games/which-game.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** Where it could mean two games it ends neither, since a wrong pick would cost a rating or a streak. */
export function quitGame(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const refusal = await catchUp(scope, actor, gameId);
    if (refusal) return refusal;
    const games = gamesFor(scope, actor, gameId);
    const quittable = games.filter((game) => !isForAll(game));
    if (quittable.length > 1) return { kind: 'quit-unclear', games: quittable.map(summaryOf) };
    const [game] = quittable;
    switch (game?.kind) {
      case 'round':
        return endRound(scope, actor, game, 'quit');
      case 'duel':
        return winDuel(scope, game, rivalOf(game.players, actor.userId), 'quit');
      case 'invitation':
        return callOff(scope, game, 'withdrawn');
      case undefined:
        return games.length > 0 ? refused('race-has-no-quit') : whyNoGame(scope, actor, gameId);
    }
  });
}
