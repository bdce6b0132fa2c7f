import { callOff, saveMatch } from './matches.ts';
import type { MatchEnded } from './outcomes.ts';
import type { Scope } from './scope.ts';

/** Takes a member out of every game, unscored. Their duels end, which their rivals are told. */
export function withdrawFromGames(scope: Scope, userId: string, why: MatchEnded['why']): void {
  const { tx } = scope;
  for (const [, match] of tx.list('match')) {
    if (!match.players.includes(userId)) continue;
    if (match.kind === 'race') saveMatch(scope, { ...match, players: match.players.filter((id) => id !== userId) });
    else callOff(scope, match, why);
  }
  for (const kind of ['round', 'aside', 'offer', 'timeout'] as const) tx.delete(kind, userId);
}
