import { RESTJSONErrorCodes as Code, PermissionFlagsBits } from 'discord.js';
import { type Call, Rejection } from './http.ts';
import type { RoleChange, User, World } from './world.ts';

/** Returns the member named by a path that starts with `/guilds/:guild/members/:user`. */
export function memberAt(path: string, world: World): User {
  const user = world.users.get(path.split('/')[4] ?? '');
  if (!user || user.hasLeft) throw new Rejection(404, Code.UnknownMember, 'Unknown Member');
  return user;
}

/** Handles `PUT` and `DELETE` on `/guilds/:guild/members/:user/roles/:role`. */
export function changeRole({ method, path }: Call, world: World): RoleChange {
  const [guildId = '', , roleId] = path.match(/\d+/g) ?? [];
  const guild = world.guilds.get(guildId);
  const user = memberAt(path, world);
  const role = guild?.roles.find(({ id }) => id === roleId);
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
