import type { MatchEnded } from '../../records/news.ts';
import { wakeDigest } from '../events/midnight.ts';
import type { Scope } from '../scope.ts';
import { kindOf } from './kinds.ts';

/** Takes a member out of every game, unscored. Their duels end, which their rivals are told. */
export async function withdrawFromGames(scope: Scope, userId: string, why: MatchEnded['why']): Promise<void> {
  for (const [, match] of scope.tx.list('match')) await kindOf(match).withdraw(scope, match, userId, why);
  for (const kind of ['round', 'aside', 'offer', 'timeout'] as const) scope.tx.delete(kind, userId);
  wakeDigest(scope);
}
