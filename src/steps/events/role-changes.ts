import { isPermanent, type PendingRoleChange, type RoleChange, type RoleObstacle } from '../../records/role-changes.ts';
import { isWaitingFor } from '../games/deadlines.ts';
import { addToLog } from '../log.ts';
import { saveNotice } from '../notices.ts';
import type { Scope } from '../scope.ts';

// A role change that fails stays pending and is retried, so an admin only has to fix the cause.

const FIRST_WAIT_MS = 5000;
/** This is under an hour, so that a late tick cannot stretch the promised hourly attempt. */
const LONGEST_WAIT_MS = 45 * 60_000;
const GIVE_UP_AFTER_MS = 30 * 86_400_000;

const waitAfter = (attempt: number): number => Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS);

const idOf = ({ userId, roleId }: RoleChange): string => `${userId}:${roleId}`;

const noticeIdOf = (change: RoleChange): string => `role:${idOf(change)}`;

/** Saves a pending role change, which replaces any earlier one for the same member and role. */
export function orderRoleChange(
  { tx, now }: Scope,
  change: RoleChange & Pick<PendingRoleChange, 'cause' | 'channelId'>,
): void {
  tx.put('roleChange', idOf(change), {
    ...change,
    attempt: 0,
    dueAt: now + waitAfter(0),
    giveUpAt: now + GIVE_UP_AFTER_MS,
  });
}

/** Saves an attempt's result, where no obstacle means success. Returns the change if it is still pending. */
export function saveAttemptResult(
  scope: Scope,
  attempted: RoleChange,
  obstacle?: RoleObstacle,
): PendingRoleChange | undefined {
  const { tx } = scope;
  const pending = tx.live('roleChange', idOf(attempted));
  if (pending?.isGiven !== attempted.isGiven) return undefined;
  // There is nothing to take back if the role or the member is gone.
  if (!obstacle || (!pending.isGiven && isPermanent(obstacle))) {
    tx.delete('roleChange', idOf(pending));
    tx.delete('notice', noticeIdOf(pending));
    return undefined;
  }
  if (!pending.obstacle) reportRefusal(scope, pending, obstacle);
  if (isPermanent(obstacle)) tx.delete('roleChange', idOf(pending));
  else tx.putIfChanged('roleChange', idOf(pending), pending, { ...pending, obstacle });
  return tx.live('roleChange', idOf(pending));
}

function reportRefusal(scope: Scope, pending: PendingRoleChange, obstacle: RoleObstacle): void {
  const { userId, roleId, isGiven, channelId } = pending;
  addToLog(scope, { kind: 'role-failure', userId, roleId, isGiven, fault: obstacle, at: scope.now });
  if (channelId)
    saveNotice(scope, { id: noticeIdOf(pending), channelId }, { kind: 'role-not-given', userId, roleId, obstacle });
}

/** Begins the next attempt once it is due, or gives the change up after 30 days. */
export function retryRoleChange(scope: Scope, id: string): void {
  const { tx, now } = scope;
  const pending = tx.live('roleChange', id);
  if (!pending || isWaitingFor(scope, pending.dueAt, waitAfter(pending.attempt))) return;
  if (pending.giveUpAt <= now) {
    tx.delete('roleChange', id);
    if (!pending.obstacle) reportRefusal(scope, { ...pending, channelId: undefined }, 'rejected');
    return;
  }
  const attempt = pending.attempt + 1;
  const giveUpAt = Math.min(pending.giveUpAt, now + GIVE_UP_AFTER_MS);
  tx.put('roleChange', id, { ...pending, attempt, dueAt: now + waitAfter(attempt), giveUpAt });
}
