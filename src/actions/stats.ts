import { hasRecap, recapOf } from '../game/recap.ts';
import { streakOf, tallyOf } from '../steps/boards.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { memberOf } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runAction } from './run.ts';

export function showStats(deps: Deps, actor: Actor, { id, name }: { id: string; name: string }): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    await timeOutRound(scope, id);
    const { stats, longestStreak } = await memberOf(scope, id);
    return {
      kind: 'stats',
      name,
      stats,
      streak: (await streakOf(scope, id)).days,
      longestStreak,
      raceWins: (await tallyOf(scope, id, 'race'))?.score ?? 0,
      rating: (await tallyOf(scope, id, 'duel'))?.score,
    };
  });
}

/** Shows the recap of the member's last finished round. If `roundId` names a different round, it refuses. */
export function showRecap(deps: Deps, actor: Actor, roundId?: string): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    const round = (await memberOf(scope, actor.userId)).lastRound;
    if (!round || (roundId ?? round.id) !== round.id) return refused('no-recap');
    if (!hasRecap(round, round.ending)) return refused('nothing-to-recap');
    return { kind: 'recap', round, recap: recapOf(round, round.ending) };
  });
}
