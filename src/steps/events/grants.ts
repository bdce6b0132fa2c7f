import type { Grant, RoleChange, RoleObstacle } from '../../records/grants.ts';
import { isWaitingFor } from '../games/deadlines.ts';
import { changeGuild, guildOf } from '../guild.ts';
import { addToLog } from '../log.ts';
import type { Scope } from '../scope.ts';

/** The wait doubles with each attempt, so it is given up after about a day. */
const FIRST_WAIT_MS = 5000;
const ATTEMPTS = 14;

const waitAfter = (attempt: number): number => FIRST_WAIT_MS * 2 ** attempt;

const idOf = ({ userId, roleId }: RoleChange): string => `${userId}:${roleId}`;

/** It takes the place of any change of that member's role that is still owed. */
export function orderRoleChange({ tx, now }: Scope, change: RoleChange, cause: Grant['cause']): void {
  tx.put('grant', idOf(change), { ...change, cause, attempt: 0, dueAt: now + waitAfter(0) });
}

/** Closes a change that was made or, with a fault, never will be. */
export function closeGrant(scope: Scope, { userId, roleId, isGiven }: RoleChange, fault?: RoleObstacle): void {
  const change = { userId, roleId, isGiven };
  if (scope.tx.live('grant', idOf(change))?.isGiven !== isGiven) return;
  scope.tx.delete('grant', idOf(change));
  if (!fault) return;
  addToLog(scope, { kind: 'role-failure', ...change, fault, at: scope.now });
  // What the bot never gave, it must not take back.
  const { champion } = guildOf(scope);
  if (isGiven && champion?.roleId === roleId && champion.holderId === userId) {
    changeGuild(scope, { champion: { ...champion, holderId: undefined } });
  }
}

/** Only a change that Discord gave no clear answer to is still here at its deadline. */
export function settleGrant(scope: Scope, id: string): void {
  const { tx, now } = scope;
  const grant = tx.live('grant', id);
  if (!grant || isWaitingFor(scope, grant.dueAt, waitAfter(grant.attempt))) return;
  const attempt = grant.attempt + 1;
  if (attempt < ATTEMPTS) tx.put('grant', id, { ...grant, attempt, dueAt: now + waitAfter(attempt) });
  else closeGrant(scope, grant, 'rejected');
}
