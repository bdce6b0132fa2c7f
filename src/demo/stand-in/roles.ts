import { RESTJSONErrorCodes as Code, PermissionFlagsBits } from 'discord.js';
import { type Call, Rejection } from './http.ts';
import type { RoleChange, World } from './world.ts';

/** `PUT` or `DELETE /guilds/G/members/U/roles/R`. */
export function changeRole({ method, path }: Call, world: World): RoleChange {
  const [guildId = '', userId = '', roleId] = path.match(/\d+/g) ?? [];
  const guild = world.guilds.get(guildId);
  const user = world.users.get(userId);
  const role = guild?.roles.find(({ id }) => id === roleId);
  if (!user) throw new Rejection(404, Code.UnknownMember, 'Unknown Member');
  if (!role) throw new Rejection(404, Code.UnknownRole, 'Unknown Role');
  const { permissions = 0n, position = 0, id = '0' } = guild?.botRole ?? {};
  const isBelow = role.position < position || (role.position === position && BigInt(role.id) > BigInt(id));
  if (!(permissions & PermissionFlagsBits.ManageRoles) || role.managed || !isBelow) {
    throw new Rejection(403, Code.MissingPermissions, 'Missing Permissions');
  }
  const isGiven = method === 'PUT';
  const others = user.roles?.filter((held) => held !== role) ?? [];
  user.roles = isGiven ? [...others, role] : others;
  return { user, role, isGiven };
}
