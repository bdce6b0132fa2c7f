import { kindOf, summariesFor } from '../steps/games/kinds.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { gamesFor, noGameFound } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** The status must fit in one message. */
const SHOWN_GAMES = 10;

export function showStatus(deps: Deps, actor: Actor): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    await timeOutRound(scope, actor.userId);
    const shown = gamesFor(scope, actor, { by: 'command' });
    for (const [channelId, match] of scope.tx.list('match')) {
      if (channelId !== actor.channelId && (await kindOf(match).involves(scope, match, actor.userId)))
        shown.push(match);
    }
    const games = await summariesFor(scope, actor.userId, shown.slice(0, SHOWN_GAMES));
    if (games.length === 0) return noGameFound(scope, actor);
    return { kind: games.some(({ kind }) => kind === 'round') ? 'round-status' : 'match-status', games };
  });
}
