import { recheckDigest } from '../events/midnight.ts';
import type { Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import { withdrawEntry } from './entries.ts';
import type { Withdrawal } from './kind.ts';
import { kindOf } from './kinds.ts';

/** Removes a member from every game. Unless they were blocked, their rounds and duels are scored as losses. */
export async function withdrawFromGames(scope: Scope, userId: string, why: Withdrawal): Promise<void> {
  const { tx } = scope;
  // The order of two forfeits changes the ratings, so it must not depend on how the records were loaded.
  const oldestFirst = tx.list('match').toSorted(([, a], [, b]) => a.id.localeCompare(b.id));
  for (const [, match] of oldestFirst) await kindOf(match).withdraw(scope, match, userId, why);
  // A blocked member's giveaway guesses are kept, so that lifting the block puts them back in the draw.
  if (why !== 'blocked') for (const [, giveaway] of tx.list('giveaway')) await withdrawEntry(scope, giveaway, userId);
  for (const kind of ['round', 'idleDaily'] as const) {
    const round = tx.live(kind, userId);
    if (round && why === 'blocked') recheckDigest(scope);
    else if (round) await scoreRound(scope, userId, round, 'quit');
  }
  for (const kind of ['round', 'idleDaily', 'offer', 'timedOut'] as const) tx.delete(kind, userId);
}
