import type { Reading } from '../game/parse.ts';
import { kindOf } from '../steps/games/kinds.ts';
import { roundOf } from '../steps/games/round.ts';
import { gameOfNumber, noGameFound, wayOf } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** A guess by command, or on the card of the game with this id. */
export function submitGuess(deps: Deps, actor: Actor, reading: Reading, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const { game, answer } = await gameOfNumber(scope, actor, wayOf(gameId));
    if (game) return kindOf(game).guess(scope, actor, game, reading);
    return answer ?? noGameFound(scope, actor, gameId);
  });
}

export function openGuessForm(deps: Deps, actor: Actor, gameId: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const round = roundOf(scope, actor.userId);
    const { game, answer } = await gameOfNumber(scope, actor, wayOf(gameId));
    if (!game) return answer ?? noGameFound(scope, actor, gameId);
    const isTakenUp = game.kind === 'round' && game.id !== round?.id;
    return { kind: 'guess-form', game: await kindOf(game).summary(scope, game, actor.userId), isTakenUp };
  });
}
