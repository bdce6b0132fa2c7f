import { PermissionFlagsBits as Can, type Guild, type GuildMember, PermissionsBitField, type Role } from 'discord.js';
import type { RoleObstacle } from '../records/role-changes.ts';

// A prize must never be a way to gain rights.

const POWERS = PermissionsBitField.resolve([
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

/** Across the server, or in any one channel. */
function hasPower({ id, guild, permissions }: Role): boolean {
  // Most servers let everyone do this, and their roles have copied it.
  const powers = guild.roles.everyone.permissions.has(Can.MentionEveryone) ? POWERS : POWERS | Can.MentionEveryone;
  const isAllowedSomewhere = guild.channels.cache.some(
    (channel) => !channel.isThread() && channel.permissionOverwrites.cache.get(id)?.allow.any(powers),
  );
  return permissions.any(powers) || isAllowedSomewhere;
}

/** The server's permission counts, and not a channel's of the same name. */
const managesRoles = ({ permissions }: GuildMember): boolean => permissions.has(Can.ManageRoles);

/** Of two roles at one position, as new ones usually are, the older is higher. */
const outranks = ({ id, guild, roles }: GuildMember, role: Role): boolean =>
  id === guild.ownerId || roles.highest.comparePositionTo(role) > 0;

/** Why the bot cannot take a role back, by the cache. */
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
  return role && hasPower(role) ? 'powerful' : obstacleToTaking(guild, roleId);
}

/** Nobody can have the bot give a role that they could not give themselves. */
export function obstacleToChoosing(chooser: GuildMember, roleId: string): RoleObstacle | undefined {
  if (!managesRoles(chooser)) return 'chooser-not-permitted';
  const role = chooser.guild.roles.cache.get(roleId);
  return obstacleToGiving(chooser.guild, roleId) ?? (role && outranks(chooser, role) ? undefined : 'above-chooser');
}
