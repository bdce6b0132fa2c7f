import { weekOf } from '../../game/calendar.ts';
import type { Grant, RoleChange, RoleObstacle } from '../../records/grants.ts';
import { isWaitingFor } from '../games/deadlines.ts';
import { changeGuild, endOfToday, guildOf, todayOf } from '../guild.ts';
import { addToLog } from '../log.ts';
import type { Scope } from '../scope.ts';

/** The wait doubles with each attempt, so it is given up after about a day. */
const FIRST_WAIT_MS = 5000;
const ATTEMPTS = 14;

const waitAfter = (attempt: number): number => FIRST_WAIT_MS * 2 ** attempt;

const idOf = ({ userId, roleId }: RoleChange): string => `${userId}:${roleId}`;

/** It takes the place of any change of that member's role that is still owed. */
export function orderRoleChange({ tx, now }: Scope, change: RoleChange & Pick<Grant, 'cause' | 'isRenewal'>): void {
  const isRenewal = change.isRenewal || tx.live('grant', idOf(change)) !== undefined;
  tx.put('grant', idOf(change), { ...change, isRenewal, attempt: 0, dueAt: now + waitAfter(0) });
}

/** Closes a change that was made or, with a fault, was refused. */
export function closeGrant(scope: Scope, { userId, roleId, isGiven }: RoleChange, fault?: RoleObstacle): void {
  const change = { userId, roleId, isGiven };
  const grant = scope.tx.live('grant', idOf(change));
  if (grant?.isGiven !== isGiven) return;
  scope.tx.delete('grant', idOf(change));
  if (!fault) return;
  addToLog(scope, { kind: 'role-failure', ...change, fault, at: scope.now });
  if (isGiven) noteRefusal(scope, grant);
  else park(scope, { ...grant, parkedIn: weekOf(todayOf(scope)) });
}

function noteRefusal(scope: Scope, { userId, roleId, isRenewal, attempt }: Grant): void {
  const { champion } = guildOf(scope);
  // An earlier attempt had no clear answer, and may have given it.
  const mayHoldIt = isRenewal || attempt > 0;
  if (!mayHoldIt && champion?.roleId === roleId && champion.holderId === userId) {
    changeGuild(scope, { champion: { ...champion, wasRefused: true } });
  }
}

/** It is looked at each midnight, as a change of time zone may move the turn of the week. */
function park(scope: Scope, grant: Grant): void {
  const dueAt = endOfToday(scope);
  if (dueAt !== scope.tx.live('grant', idOf(grant))?.dueAt) scope.tx.put('grant', idOf(grant), { ...grant, dueAt });
}

/** Tries again a change that Discord gave no clear answer to, or that was parked last week. */
export function settleGrant(scope: Scope, id: string): void {
  const grant = scope.tx.live('grant', id);
  if (!grant) return;
  const { parkedIn, ...change } = grant;
  if (parkedIn === weekOf(todayOf(scope))) park(scope, grant);
  else if (parkedIn !== undefined) orderRoleChange(scope, change);
  else if (!isWaitingFor(scope, grant.dueAt, waitAfter(grant.attempt))) tryAgain(scope, grant);
}

function tryAgain(scope: Scope, grant: Grant): void {
  const attempt = grant.attempt + 1;
  if (attempt < ATTEMPTS)
    scope.tx.put('grant', idOf(grant), { ...grant, attempt, dueAt: scope.now + waitAfter(attempt) });
  else closeGrant(scope, grant, 'rejected');
}
