import { changeGuild, guildOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { orderRoleChange } from './grants.ts';

/** Passes the champion's role to a member or, with none, takes it back. */
export function passChampionRole(scope: Scope, userId?: string): void {
  const { champion } = guildOf(scope);
  if (!champion || champion.holderId === userId) return;
  const { roleId, holderId } = champion;
  if (holderId) orderRoleChange(scope, { userId: holderId, roleId, isGiven: false }, 'champion');
  if (userId) orderRoleChange(scope, { userId, roleId, isGiven: true }, 'champion');
  changeGuild(scope, { champion: { ...champion, holderId: userId } });
}
