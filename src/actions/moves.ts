import type { Reading } from '../game/parse.ts';
import { refusalToEnter } from '../steps/games/giveaway.ts';
import { kindOf } from '../steps/games/kinds.ts';
import { noGame } from '../steps/games/no-game.ts';
import { endRound } from '../steps/games/round.ts';
import { meaningOfNumber, meaningOfQuit, wayOf } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import { refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** A guess by command, or on the card of the game with this id. */
export function submitGuess(deps: Deps, actor: Actor, reading: Reading, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const meaning = await meaningOfNumber(scope, actor, wayOf(gameId));
    return meaning.game
      ? kindOf(meaning.game).guess(scope, actor, meaning, reading)
      : (meaning.answer ?? noGame(scope, actor));
  });
}

export function openGuessForm(deps: Deps, actor: Actor, gameId: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const isTakenUp = scope.tx.live('aside', actor.userId)?.id === gameId;
    const meaning = await meaningOfNumber(scope, actor, wayOf(gameId));
    if (!meaning.game) return meaning.answer ?? noGame(scope, actor);
    const game = await kindOf(meaning.game).summary(scope, meaning.game, actor.userId);
    const refusal = game.kind === 'giveaway' ? refusalToEnter(game, actor) : undefined;
    return refusal ?? { kind: 'guess-form', game, isTakenUp };
  });
}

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
