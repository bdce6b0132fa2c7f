import { recheckDigest } from '../events/midnight.ts';
import type { Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import type { Withdrawal } from './kind.ts';
import { kindOf } from './kinds.ts';

/** Removes a member from every game. Unless they were blocked, their rounds and duels are scored as losses. */
export async function withdrawFromGames(scope: Scope, userId: string, why: Withdrawal): Promise<void> {
  const { tx } = scope;
  for (const [, match] of tx.list('match')) await kindOf(match).withdraw(scope, match, userId, why);
  for (const kind of ['round', 'aside'] as const) {
    const round = tx.live(kind, userId);
    if (round && why === 'blocked') recheckDigest(scope);
    else if (round) await scoreRound(scope, userId, round, 'quit');
  }
  for (const kind of ['round', 'aside', 'offer', 'timeout'] as const) tx.delete(kind, userId);
}
