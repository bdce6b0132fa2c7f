import { RACE_MAX } from '../game/race.ts';
import { contains } from '../game/range.ts';
import { noteRacing } from '../steps/games/beside.ts';
import { refusalToStartMatch, saveMatch } from '../steps/games/matches.ts';
import { addressFrom, openingOf } from '../steps/games/opening.ts';
import { newRace, raceSummary } from '../steps/games/race.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { play } from './run.ts';

export async function startRace(deps: Deps, actor: Actor, max: number): Promise<Outcome> {
  if (!contains(RACE_MAX, max)) return { kind: 'bad-max', allowed: RACE_MAX };
  return play(deps, actor, async (scope) => {
    const refusal = refusalToStartMatch(scope, actor);
    if (refusal) return refusal;
    const race = newRace(scope, addressFrom(actor), max);
    saveMatch(scope, race);
    noteRacing(scope, actor);
    return { kind: 'race-started', match: raceSummary(race), ...(await openingOf(scope, 'race', race)) };
  });
}
