import type { ParsedNumber } from '../game/parse.ts';
import { refusalToEnter } from '../steps/games/giveaway.ts';
import { kindOf } from '../steps/games/kinds.ts';
import { noGame } from '../steps/games/no-game.ts';
import { endRound } from '../steps/games/round.ts';
import { sourceOf, targetOfChoice, targetOfNumber, targetOfQuit } from '../steps/games/which-game.ts';
import { refusalIfMuted } from '../steps/guild.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runMove } from './run.ts';

/** Handles a guess from a command or, if `gameId` is given, from that game's card. */
export function submitGuess(deps: Deps, actor: Actor, parsed: ParsedNumber, gameId?: string): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const target = await targetOfNumber(scope, actor, sourceOf(gameId), parsed);
    return target.game
      ? kindOf(target.game).guess(scope, actor, target, parsed)
      : (target.answer ?? noGame(scope, actor));
  });
}

/** Makes the member's waiting number a guess in the game that they chose. */
export function chooseGame(deps: Deps, actor: Actor, mode: string): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const target = await targetOfChoice(scope, actor, mode);
    if (!target.game) return target.answer ?? noGame(scope, actor);
    return kindOf(target.game).guess(scope, actor, target, { kind: 'number', value: target.guess });
  });
}

export function openGuessForm(deps: Deps, actor: Actor, gameId: string): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const isResumed = scope.tx.live('aside', actor.userId)?.id === gameId;
    const target = await targetOfNumber(scope, actor, sourceOf(gameId));
    if (!target.game) return target.answer ?? noGame(scope, actor);
    const game = await kindOf(target.game).summary(scope, target.game, actor.userId);
    const refusal =
      game.kind === 'giveaway' ? refusalToEnter(game, actor) : game.kind === 'race' && refusalIfMuted(actor);
    return refusal || { kind: 'guess-form', game, isResumed };
  });
}

/** Handles a quit from a command or, if `gameId` is given, from that game's card. */
export function quitGame(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const target = await targetOfQuit(scope, actor, sourceOf(gameId));
    return target.game ? kindOf(target.game).quit(scope, actor, target.game) : (target.answer ?? noGame(scope, actor));
  });
}

/** Quits a daily after its player has confirmed that they want to. */
export function giveUpDaily(deps: Deps, actor: Actor, dailyId: string): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const target = await targetOfQuit(scope, actor, sourceOf(dailyId));
    if (!target.game) return target.answer ?? noGame(scope, actor);
    return target.game.kind === 'round' ? endRound(scope, actor, target.game, 'quit') : refused('game-over');
  });
}
