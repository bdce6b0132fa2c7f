import { RACE_MAX } from '../game/match.ts';
import { contains } from '../game/range.ts';
import { matchBarredHere, matchSummaryOf } from '../steps/matches.ts';
import { newGame, openingOf } from '../steps/opening.ts';
import type { Outcome } from '../steps/outcomes.ts';
import { type Actor, act, type Deps } from '../steps/scope.ts';
import type { OpenMatch } from '../store/records.ts';

export async function startRace(deps: Deps, actor: Actor, max: number): Promise<Outcome> {
  if (!contains(RACE_MAX, max)) return { kind: 'bad-max', allowed: RACE_MAX };
  return act(deps, actor, async (scope) => {
    const barred = matchBarredHere(scope, actor);
    if (barred) return barred;
    const range = { low: 1, high: max };
    const game = newGame(scope, actor, range, deps.roundTimeoutMs);
    const race: OpenMatch = { ...game, mode: 'race', start: range, range, players: [] };
    scope.tx.put('match', actor.channelId, race);
    return { kind: 'race-started', match: matchSummaryOf(race), ...(await openingOf(scope, 'race', race)) };
  });
}
