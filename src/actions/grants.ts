import type { Grant, RoleFault } from '../records/grants.ts';
import { closeGrant } from '../steps/grants.ts';
import { type Deps, inGuild } from '../steps/scope.ts';

/** By id, as last saved. Each attempt is a new object. */
export const grantsOf = ({ store }: Deps, guildId: string): Map<string, Grant> =>
  new Map(store.peekAll(guildId, 'grant'));

export const finishGrant = (deps: Deps, guildId: string, grant: Grant, fault?: RoleFault): Promise<void> =>
  inGuild(deps, guildId, (scope) => closeGrant(scope, grant, fault));
