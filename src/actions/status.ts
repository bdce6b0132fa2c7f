import { kindOf, summariesFor } from '../steps/games/kinds.ts';
import { gamesFor, noGameFound, readyRound, wayOf } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

/** The status must fit in one message. */
const SHOWN_GAMES = 10;

/** Each of the member's games, or the one that a button names. */
export function showStatus(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const refusal = await readyRound(scope, actor, wayOf(gameId));
    if (refusal) return refusal;
    const shown = gamesFor(scope, actor, wayOf(gameId));
    for (const [channelId, match] of gameId === undefined ? scope.tx.list('match') : []) {
      if (channelId !== actor.channelId && (await kindOf(match).involves(scope, match, actor.userId)))
        shown.push(match);
    }
    const games = await summariesFor(scope, actor.userId, shown.slice(0, SHOWN_GAMES));
    if (games.length === 0) return noGameFound(scope, actor, gameId);
    return { kind: games.some(({ kind }) => kind === 'round') ? 'round-status' : 'match-status', games };
  });
}
