import { RACE_MAX } from '../game/race.ts';
import { contains } from '../game/range.ts';
import { matchBarredHere, saveMatch } from '../steps/matches.ts';
import { addressFrom, openingOf } from '../steps/opening.ts';
import type { Outcome } from '../steps/outcomes.ts';
import { newRace } from '../steps/races.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { raceSummary } from '../steps/summaries.ts';
import { play } from './run.ts';

export async function startRace(deps: Deps, actor: Actor, max: number): Promise<Outcome> {
  if (!contains(RACE_MAX, max)) return { kind: 'bad-max', allowed: RACE_MAX };
  return play(deps, actor, async (scope) => {
    const barred = matchBarredHere(scope, actor);
    if (barred) return barred;
    const race = newRace(scope, addressFrom(actor), max);
    saveMatch(scope, race);
    return { kind: 'race-started', match: raceSummary(race), ...(await openingOf(scope, 'race', race)) };
  });
}
