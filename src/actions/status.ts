import type { Game } from '../records/games.ts';
import { entryOf } from '../steps/games/entries.ts';
import { giveawaySummary, type Summary, summaryOf } from '../steps/games/summaries.ts';
import { catchUp, duelsOf, gamesFor, whyNoGame } from '../steps/games/which-game.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { play } from './run.ts';

/** The status must fit in one message. */
const SHOWN_GAMES = 10;

/** Each of the member's games, or the one that a button names. */
export function showStatus(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return play(deps, actor, async (scope) => {
    const refusal = await catchUp(scope, actor, gameId);
    if (refusal) return refusal;
    const duels = gameId === undefined ? duelsOf(scope, actor.userId) : [];
    const elsewhere = duels.filter(({ channelId }) => channelId !== actor.channelId);
    const shown = [...gamesFor(scope, actor, gameId), ...elsewhere].slice(0, SHOWN_GAMES);
    const games = await Promise.all(shown.map((game) => summaryFor(scope, actor.userId, game)));
    if (games.length === 0) return whyNoGame(scope, actor, gameId);
    return { kind: games.some(({ kind }) => kind === 'round') ? 'round-status' : 'match-status', games };
  });
}

async function summaryFor(scope: Scope, userId: string, game: Game): Promise<Summary> {
  return game.kind === 'giveaway'
    ? giveawaySummary(game, (await entryOf(scope, game.id, userId)).used)
    : summaryOf(game);
}
