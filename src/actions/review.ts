import { isStreakAlive } from '../game/daily.ts';
import { recapOf } from '../game/recap.ts';
import { tallyOf } from './boards.ts';
import { momentOf } from './guild.ts';
import { memberOf } from './members.ts';
import { type Outcome, refused } from './outcomes.ts';
import { openRoundOf } from './rounds.ts';
import { type Actor, act, type Deps } from './scope.ts';

/** The member's last finished round, which must be the one named, if one is. */
export function showRecap(deps: Deps, actor: Actor, roundId?: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const round = (await memberOf(scope, actor.userId)).lastRound;
    if (!round || (roundId ?? round.id) !== round.id) return refused('no-recap');
    return { kind: 'recap', round, recap: recapOf(round, round.ending) };
  });
}

export function showStats(deps: Deps, actor: Actor, { id, name }: { id: string; name: string }): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    await openRoundOf(scope, id);
    const { stats, longestStreak } = await memberOf(scope, id);
    const daily = await tallyOf(scope, id, 'daily');
    return {
      kind: 'stats',
      name,
      stats,
      streak: daily && isStreakAlive(daily.wonOn, momentOf(scope)) ? daily.score : 0,
      longestStreak,
      raceWins: (await tallyOf(scope, id, 'race'))?.score ?? 0,
      rating: (await tallyOf(scope, id, 'duel'))?.score,
    };
  });
}
