import type { MatchEnded } from '../../records/news.ts';
import type { Scope } from '../scope.ts';
import { withdrawEntry } from './entries.ts';
import { callOff, saveMatch } from './matches.ts';
import { duelsOf } from './which-game.ts';

/** Takes a member out of every game, unscored. Their duels end, which their rivals are told. */
export async function withdrawFromGames(scope: Scope, userId: string, why: MatchEnded['why']): Promise<void> {
  for (const duel of duelsOf(scope, userId)) callOff(scope, duel, why);
  for (const [, match] of scope.tx.list('match')) {
    if (match.kind === 'giveaway') await withdrawEntry(scope, match.id, userId);
    if (match.kind === 'race' && match.players.includes(userId)) {
      saveMatch(scope, { ...match, players: match.players.filter((id) => id !== userId) });
    }
  }
  for (const kind of ['round', 'aside', 'offer', 'timeout'] as const) scope.tx.delete(kind, userId);
}
