import { recheckDigest } from '../events/midnight.ts';
import type { Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import type { Withdrawal } from './kind.ts';
import { kindOf } from './kinds.ts';

/** Takes a member out of every game. A block leaves them unscored; otherwise they are given up, so none is escaped. */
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
