import { setImmediate } from 'node:timers/promises';
import { prepareLiarGrading } from '../game/liar-grading.ts';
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
export async function showRecap(deps: Deps, actor: Actor, roundId?: string): Promise<Outcome> {
  const { lastRound: round } = await runAction(deps, actor, (scope) => memberOf(scope, actor.userId));
  if (!round || (roundId ?? round.id) !== round.id) return refused('no-recap');
  if (!hasRecap(round, round.ending)) return refused('nothing-to-recap');
  if (round.rules.lieAmong) await inSlices(() => prepareLiarGrading(round.rules));
  return { kind: 'recap', round, recap: recapOf(round, round.ending) };
}

const SLICE_MS = 10;

/** Repeats `step` until it returns false, and lets other members' moves run in between. */
async function inSlices(step: () => boolean): Promise<void> {
  for (let startedAt = performance.now(); step(); ) {
    if (performance.now() - startedAt < SLICE_MS) continue;
    await setImmediate();
    startedAt = performance.now();
  }
}
