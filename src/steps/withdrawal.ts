import { withdrawEntry } from './entries.ts';
import { callOff, saveMatch } from './matches.ts';
import type { MatchEnded } from './outcomes.ts';
import type { Scope } from './scope.ts';

/** Takes a member out of every game, unscored. Their duels end, which their rivals are told. */
export async function withdrawFromGames(scope: Scope, userId: string, why: MatchEnded['why']): Promise<void> {
  const { tx } = scope;
  for (const [, match] of tx.list('match')) {
    if (match.kind === 'giveaway') await withdrawEntry(scope, match.id, userId);
    else if (!match.players.includes(userId)) continue;
    else if (match.kind === 'race')
      saveMatch(scope, { ...match, players: match.players.filter((id) => id !== userId) });
    else callOff(scope, match, why);
  }
  for (const kind of ['round', 'aside', 'offer', 'timeout'] as const) tx.delete(kind, userId);
}
