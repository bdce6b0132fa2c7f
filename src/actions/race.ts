import { RACE_MAX } from '../game/race.ts';
import { contains } from '../game/range.ts';
import { play } from '../steps/blocks.ts';
import { matchBarredHere } from '../steps/matches.ts';
import { addressFrom } from '../steps/opening.ts';
import type { Outcome } from '../steps/outcomes.ts';
import { beginRace } from '../steps/races.ts';
import type { Actor, Deps } from '../steps/scope.ts';

export async function startRace(deps: Deps, actor: Actor, max: number): Promise<Outcome> {
  if (!contains(RACE_MAX, max)) return { kind: 'bad-max', allowed: RACE_MAX };
  return play(deps, actor, (scope) => matchBarredHere(scope, actor) ?? beginRace(scope, addressFrom(actor), max));
}
