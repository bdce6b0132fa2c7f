import { isStreakAlive } from '../game/daily.ts';
import { recapOf } from '../game/recap.ts';
import { tallyOf } from './boards.ts';
import { momentOf } from './guild.ts';
import { memberOf } from './members.ts';
import { type Outcome, refused } from './outcomes.ts';
import { openRoundOf } from './rounds.ts';
import { type Actor, act, type Deps } from './turn.ts';

/** The member's last finished round, which must be the one named, if one is. */
export function showRecap(deps: Deps, actor: Actor, roundId?: string): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const round = (await memberOf(turn, actor.userId)).lastRound;
    if (!round || (roundId ?? round.id) !== round.id) return refused('no-recap');
    return { kind: 'recap', round, recap: recapOf(round, round.ending) };
  });
}

export function showStats(deps: Deps, actor: Actor, { id, name }: { id: string; name: string }): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    await openRoundOf(turn, id);
    const { stats, longestStreak } = await memberOf(turn, id);
    const daily = await tallyOf(turn, id, 'daily');
    return {
      kind: 'stats',
      name,
      stats,
      streak: daily && isStreakAlive(daily.wonOn, momentOf(turn)) ? daily.score : 0,
      longestStreak,
      raceWins: (await tallyOf(turn, id, 'race'))?.score ?? 0,
      rating: (await tallyOf(turn, id, 'duel'))?.score,
    };
  });
}
