import { type Outcome, refused } from './outcomes.ts';
import { type Actor, act, type Deps, type Scope, type Work } from './scope.ts';

export const isBlocked = ({ tx }: Scope, userId: string): boolean => tx.live('block', userId) !== undefined;

/** Runs a move in a game, which a blocked member is refused. */
export const play = (deps: Deps, actor: Actor, work: Work<Outcome>): Promise<Outcome> =>
  act(deps, actor, (scope) => (isBlocked(scope, actor.userId) ? refused('blocked') : work(scope)));
