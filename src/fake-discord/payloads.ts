import { ApplicationFlags, ChannelType, OverwriteType } from 'discord.js';
import {
  type Channel,
  everyoneIn,
  type Guild,
  type Interaction,
  type Message,
  OWNER_ID,
  permissionsOf,
  type Role,
  type User,
  type World,
} from './world.ts';

const LONG_AGO = '2020-01-01T00:00:00.000Z';

export const userPayload = ({ id, username, bot }: User): object => ({ id, username, bot, discriminator: '0' });

const roleIdsOf = ({ roles = [] }: User): string[] => roles.map(({ id }) => id);

export const memberPayload = (user: User): object => ({
  user: userPayload(user),
  nick: user.nick,
  roles: roleIdsOf(user),
  joined_at: LONG_AGO,
  permissions: String(permissionsOf(user)),
});

export const botMemberPayload = ({ id, isBotTimedOut }: Guild, { bot }: World): object => ({
  ...memberPayload(bot),
  guild_id: id,
  communication_disabled_until: isBotTimedOut ? '2999-01-01T00:00:00.000Z' : null,
});

export const rolePayload = (role: Role): object => ({ ...role, permissions: String(role.permissions) });

export const applicationPayload = ({ bot, options }: World): object => ({
  id: bot.id,
  name: bot.username,
  flags: options.messageContent ? ApplicationFlags.GatewayMessageContentLimited : 0,
});

export function channelPayload(channel: Channel, { bot }: World): object {
  const { id, name, guild, parent, denied, allows, type, hasBot, isLocked = false } = channel;
  const common = { id, name, guild_id: guild.id };
  if (parent) {
    const metadata = { archived: false, locked: isLocked, auto_archive_duration: 60, archive_timestamp: LONG_AGO };
    const member = hasBot ? { join_timestamp: LONG_AGO, flags: 0 } : undefined;
    return {
      ...common,
      type: type ?? ChannelType.PublicThread,
      parent_id: parent.id,
      thread_metadata: metadata,
      member,
    };
  }
  const overwrites = [{ id: bot.id, type: OverwriteType.Member, allow: '0', deny: String(denied) }];
  if (allows)
    overwrites.push({ id: allows.role.id, type: OverwriteType.Role, allow: String(allows.permissions), deny: '0' });
  return { ...common, type: type ?? ChannelType.GuildText, permission_overwrites: overwrites };
}

export function guildPayload(guild: Guild, world: World): object {
  const channels = [...guild.channels];
  return {
    id: guild.id,
    name: 'A server',
    owner_id: OWNER_ID,
    preferred_locale: guild.locale,
    unavailable: false,
    member_count: world.users.size,
    joined_at: LONG_AGO,
    roles: [everyoneIn(guild), ...guild.roles].map(rolePayload),
    members: [botMemberPayload(guild, world)],
    channels: channels.filter(({ parent }) => !parent).map((channel) => channelPayload(channel, world)),
    threads: channels.filter(({ parent }) => parent).map((channel) => channelPayload(channel, world)),
  };
}

export function messagePayload(message: Message, author: User): { content: string } {
  const { id, channel, content = '', embeds = [], components = [], flags = 0 } = message;
  const payload = {
    id,
    type: 0,
    channel_id: channel.id,
    guild_id: channel.guild.id,
    author: userPayload(author),
    member: { nick: author.nick, roles: roleIdsOf(author), joined_at: LONG_AGO },
    timestamp: new Date().toISOString(),
    content,
    embeds,
    components,
    flags,
    attachments: [],
    mentions: [],
    mention_roles: [],
  };
  return payload;
}

export const tokenOf = ({ id }: Interaction): string => `token-${id}`;

export function interactionPayload(interaction: Interaction, data: object, world: World): object {
  const { id, type, user, channel, message } = interaction;
  const { guild } = channel;
  return {
    id,
    type,
    data,
    version: 1,
    token: tokenOf(interaction),
    application_id: world.bot.id,
    guild_id: guild.id,
    guild_locale: guild.locale,
    locale: user.locale ?? guild.locale,
    channel: channelPayload(channel, world),
    channel_id: channel.id,
    member: memberPayload(user),
    message: message && messagePayload(message, world.bot),
    app_permissions: String(world.permissionsIn(channel)),
    entitlements: [],
    authorizing_integration_owners: { 0: guild.id },
  };
}
