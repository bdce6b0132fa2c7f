import type { Game, OpenGiveaway, OpenMatch } from '../../records/games.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import { DUEL } from './duel.ts';
import { giveawaySummaryFor } from './giveaway.ts';
import { INVITATION } from './invitation.ts';
import type { KindOf } from './kind.ts';
import { RACE } from './race.ts';
import { ROUND } from './round.ts';
import type { Summary } from './summaries.ts';

const KINDS: { readonly [G in Game as G['kind']]: KindOf<G> } = {
  round: ROUND,
  race: RACE,
  invitation: INVITATION,
  duel: DUEL,
};

/** The cast is needed because the compiler cannot tell that `KINDS[game.kind]` matches the type of `game`. */
export const kindOf = <G extends Game>(game: G): KindOf<G> => KINDS[game.kind] as unknown as KindOf<G>;

export const summaryFor = (scope: Scope, actor: Actor, game: Game | OpenGiveaway): Awaitable<Summary> =>
  game.kind === 'giveaway' ? giveawaySummaryFor(scope, game, actor) : kindOf(game).summary(game);

export const summariesFor = (scope: Scope, actor: Actor, games: readonly (Game | OpenGiveaway)[]): Promise<Summary[]> =>
  Promise.all(games.map((game) => summaryFor(scope, actor, game)));

export function openMatchIn(scope: Scope, channelId: string): OpenMatch | undefined {
  const match = scope.tx.live('match', channelId);
  return match && !kindOf(match).hasRunOut(scope, match) ? match : undefined;
}
