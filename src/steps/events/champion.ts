import { championOf } from '../../game/board.ts';
import type { ChampionRole } from '../../records/guild.ts';
import { boardOf } from '../boards.ts';
import { changeGuild, guildOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { orderRoleChange } from './role-changes.ts';

/** Moves the role to the current champion. `reassign` gives it again to the same holder, who may have lost it. */
export async function syncChampionRole(scope: Scope, { reassign = false } = {}): Promise<void> {
  const { champion } = guildOf(scope);
  if (!champion) return;
  const { roleId, mode, holderId } = champion;
  const championId = championOf(await boardOf(scope, `${mode}-week`));
  const isSame = championId === holderId;
  if (isSame && !reassign) return;
  if (!isSame) takeRoleBack(scope, champion);
  if (championId) orderRoleChange(scope, { userId: championId, roleId, isGiven: true, cause: 'champion' });
  changeGuild(scope, { champion: { roleId, mode, holderId: championId } });
}

export function takeRoleBack(scope: Scope, { roleId, holderId }: ChampionRole): void {
  if (holderId) orderRoleChange(scope, { userId: holderId, roleId, isGiven: false, cause: 'champion' });
}
