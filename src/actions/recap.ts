import { hasRecap, recapOf } from '../game/recap.ts';
import { memberOf } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { act } from './run.ts';

/** The member's last finished round, which must be the one named, if one is. */
export function showRecap(deps: Deps, actor: Actor, roundId?: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const round = (await memberOf(scope, actor.userId)).lastRound;
    if (!round || (roundId ?? round.id) !== round.id) return refused('no-recap');
    if (!hasRecap(round, round.ending)) return refused('nothing-to-recap');
    return { kind: 'recap', round, recap: recapOf(round, round.ending) };
  });
}
