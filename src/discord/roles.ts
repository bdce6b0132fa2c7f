import { PermissionFlagsBits as Can, type Guild, type GuildMember, PermissionsBitField, type Role } from 'discord.js';
import type { RoleObstacle } from '../records/role-changes.ts';

/** A prize role must never give its winner any of these moderation or management permissions. */
const PRIVILEGES = PermissionsBitField.resolve([
  Can.Administrator,
  Can.ManageGuild,
  Can.ManageRoles,
  Can.ManageChannels,
  Can.ManageWebhooks,
  Can.ManageGuildExpressions,
  Can.ManageEvents,
  Can.ViewAuditLog,
  Can.ViewGuildInsights,
  Can.ViewCreatorMonetizationAnalytics,
  Can.KickMembers,
  Can.BanMembers,
  Can.ModerateMembers,
  Can.ManageNicknames,
  Can.ManageMessages,
  Can.PinMessages,
  Can.ManageThreads,
  Can.MuteMembers,
  Can.DeafenMembers,
  Can.MoveMembers,
]);

/** Whether the role gives one of those permissions, either across the server or in any one channel. */
function isPrivileged({ id, guild, permissions }: Role): boolean {
  // Most servers give Mention Everyone to all members and new roles copy it, so there it is not a privilege.
  const privileges = guild.roles.everyone.permissions.has(Can.MentionEveryone)
    ? PRIVILEGES
    : PRIVILEGES | Can.MentionEveryone;
  const isAllowedSomewhere = guild.channels.cache.some(
    (channel) => !channel.isThread() && channel.permissionOverwrites.cache.get(id)?.allow.any(privileges),
  );
  return permissions.any(privileges) || isAllowedSomewhere;
}

/** Only the server-wide Manage Roles permission counts, not the channel permission with the same flag. */
const managesRoles = ({ permissions }: GuildMember): boolean => permissions.has(Can.ManageRoles);

/** New roles often share a position. `comparePositionTo` then ranks the older one higher, as Discord does. */
const outranks = ({ id, guild, roles }: GuildMember, role: Role): boolean =>
  id === guild.ownerId || roles.highest.comparePositionTo(role) > 0;

/** Returns why the bot cannot remove a role from a member, if there is a reason. It reads only the cache. */
export function obstacleToTaking(guild: Guild, roleId: string): RoleObstacle | undefined {
  const role = guild.roles.cache.get(roleId);
  const { me } = guild.members;
  if (!role) return 'deleted';
  if (!me || !managesRoles(me)) return 'bot-not-permitted';
  return outranks(me, role) ? undefined : 'above-bot';
}

export function obstacleToGiving(guild: Guild, roleId: string): RoleObstacle | undefined {
  const role = guild.roles.cache.get(roleId);
  if (roleId === guild.id) return 'everyone';
  if (role?.managed) return 'managed';
  return role && isPrivileged(role) ? 'powerful' : obstacleToTaking(guild, roleId);
}

/** Nobody can have the bot give a role that they could not give themselves. */
export function obstacleToChoosing(chooser: GuildMember, roleId: string): RoleObstacle | undefined {
  if (!managesRoles(chooser)) return 'chooser-not-permitted';
  const role = chooser.guild.roles.cache.get(roleId);
  return obstacleToGiving(chooser.guild, roleId) ?? (role && outranks(chooser, role) ? undefined : 'above-chooser');
}
