import type { Game, OpenMatch } from '../store/records.ts';
import { openMatchIn } from './matches.ts';
import { roundOf } from './rounds.ts';
import type { Actor, Scope } from './scope.ts';

/** In place of a game's id: whichever solo round the member has open. */
export const OWN_ROUND = 'own';

export const isPlayerIn = (match: OpenMatch, userId: string): boolean =>
  match.kind === 'race' || match.players.includes(userId);

/** The lowest is meant first. A duel has a clock running, and a round has no rival to lose to. */
function rankOf(game: Game, channelId: string): number {
  switch (game.kind) {
    case 'duel':
    case 'invitation':
      return 1;
    case 'round':
      return game.channelId === channelId ? 2 : 4;
    case 'race':
      return 3;
  }
}

/** The games that a member's move here could mean, best first. The id on a button narrows them to its own game. */
export function gamesFor(scope: Scope, { userId, channelId }: Actor, gameId?: string): Game[] {
  const round = roundOf(scope, userId);
  const match = openMatchIn(scope, channelId);
  const games: Game[] = [];
  if (round) games.push(round);
  if (match && isPlayerIn(match, userId)) games.push(match);

  if (gameId === OWN_ROUND) return games.filter(({ kind }) => kind === 'round');
  if (gameId !== undefined) return games.filter(({ id }) => id === gameId);
  return games.sort((a, b) => rankOf(a, channelId) - rankOf(b, channelId));
}

/** A member's duels and invitations, in every channel. */
export const duelsOf = ({ tx }: Scope, userId: string): OpenMatch[] =>
  tx.list('match').flatMap(([, match]) => (match.kind !== 'race' && isPlayerIn(match, userId) ? [match] : []));
