import { streakOf } from '../steps/boards.ts';
import { roundOf } from '../steps/games/round.ts';
import { statusOf } from '../steps/games/status.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { hasBegunDaily, isBlocked } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runAction } from './run.ts';

export function showStatus(deps: Deps, actor: Actor): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    await timeOutRound(scope, actor.userId);
    if (isBlocked(scope, actor.userId)) return refused('blocked');
    const status = {
      ...(await statusOf(scope, actor)),
      isDailyUnplayed: !(await hasBegunDaily(scope, actor.userId)),
      mustWin: (await streakOf(scope, actor.userId)).mustWin,
    };
    if (status.games.length === 0 && !status.hasIdleDaily) return { kind: 'refused', why: 'no-round', status };
    return { kind: roundOf(scope, actor.userId) ? 'round-status' : 'match-status', status };
  });
}
