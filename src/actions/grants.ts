import type { Grant, RoleObstacle } from '../records/grants.ts';
import { saveAnswer } from '../steps/events/grants.ts';
import type { Deps } from '../steps/scope.ts';
import { inGuild } from './run.ts';

/** Resolves to the change as it is now saved, if it is still owed. */
export const finishAttempt = (
  deps: Deps,
  guildId: string,
  grant: Grant,
  obstacle?: RoleObstacle,
): Promise<Grant | undefined> => inGuild(deps, guildId, (scope) => saveAnswer(scope, grant, obstacle));
