import type { Grant, RoleObstacle } from '../records/grants.ts';
import { closeGrant } from '../steps/events/grants.ts';
import type { Deps } from '../steps/scope.ts';
import { inGuild } from './run.ts';

export const finishGrant = (deps: Deps, guildId: string, grant: Grant, fault?: RoleObstacle): Promise<void> =>
  inGuild(deps, guildId, (scope) => closeGrant(scope, grant, fault));
