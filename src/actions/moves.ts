import type { ParsedNumber } from '../game/parse.ts';
import { type MoveResult, playNumber } from '../steps/games/numbers.ts';
import { quitWithoutButton } from '../steps/games/quitting.ts';
import { noGame } from '../steps/games/status.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runMove, type Work } from './run.ts';

export const guessByCommand = (deps: Deps, actor: Actor, parsed: ParsedNumber): Promise<Outcome> =>
  runCommand(deps, actor, (scope) => playNumber(scope, actor, parsed));

export const quitByCommand = (deps: Deps, actor: Actor): Promise<Outcome> =>
  runCommand(deps, actor, (scope) => quitWithoutButton(scope, actor));

/** Unlike a typed message, a command is answered even if it is no move in any game. */
function runCommand(deps: Deps, actor: Actor, move: Work<MoveResult>): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const result = await move(scope);
    return typeof result === 'string' ? noGame(scope, actor) : result;
  });
}
