import { roleMention, userMention } from 'discord.js';
import type { RoleNotGiven } from '../records/news.ts';
import { isPermanent, type PendingRoleChange, type RoleObstacle } from '../records/role-changes.ts';
import type { Text } from '../text/index.ts';
import { lines, listOf } from './parts.ts';
import type { Audience, View } from './view.ts';

/** This is enough for the winners of two giveaways. */
const MEMBERS_IN_A_LINE = 20;

/** With these, the role itself is the problem, so whoever chose it should choose another. */
const UNFIT_ROLES: readonly RoleObstacle[] = ['everyone', 'managed', 'powerful', 'above-chooser', 'deleted'];

/** The refusal of a role that staff have chosen. */
export function unfitRole(roleId: string, obstacle: RoleObstacle, { roles }: Text): string {
  if (obstacle === 'chooser-not-permitted') return roles[obstacle];
  const refusal = `${roles.unfit(roleMention(roleId))} ${roles[obstacle]}`;
  return UNFIT_ROLES.includes(obstacle) ? `${refusal} ${roles.pickAnother}` : refusal;
}

export function refusedChange(
  { roleId, isGiven }: Pick<PendingRoleChange, 'roleId' | 'isGiven'>,
  members: string,
  obstacle: RoleObstacle,
  { roles }: Text,
): string {
  return `⚠️ ${(isGiven ? roles.notGiven : roles.notTaken)(roleMention(roleId), members)} ${roles[obstacle]}`;
}

export const roleNotGiven = ({ userId, roleId, obstacle }: RoleNotGiven, { text }: Audience): View => ({
  content: lines(
    refusedChange({ roleId, isGiven: true }, userMention(userId), obstacle, text),
    !isPermanent(obstacle) && `-# ${text.roles.willRetry}`,
  ),
});

/** Changes that differ only in their member share a line. */
export function owedRoleLines(changes: readonly PendingRoleChange[], text: Text): string[] {
  const keyOf = ({ roleId, isGiven, obstacle }: PendingRoleChange): string => [roleId, isGiven, obstacle].join();
  return [...new Map(changes.map((pending) => [keyOf(pending), pending]))].map(([key, pending]) => {
    const mentions = changes.filter((other) => keyOf(other) === key).map(({ userId }) => userMention(userId));
    const members = listOf(mentions, MEMBERS_IN_A_LINE);
    if (pending.obstacle) return `${refusedChange(pending, members, pending.obstacle, text)} ${text.roles.willRetry}`;
    return `⏳ ${(pending.isGiven ? text.roles.giving : text.roles.taking)(roleMention(pending.roleId), members)}`;
  });
}
