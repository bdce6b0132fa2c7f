import {
  type BaseInteraction,
  PermissionFlagsBits as Can,
  type Channel,
  ChannelType,
  type Client,
  type GuildMember,
  PermissionsBitField,
} from 'discord.js';

/** The invite link asks for these permissions, which cover every feature in a text channel. */
const INVITED_WITH = ['ViewChannel', 'SendMessages', 'SendMessagesInThreads', 'EmbedLinks', 'AttachFiles'] as const;

export const INVITE_PERMISSIONS = PermissionsBitField.resolve(INVITED_WITH);

export type Permission = (typeof INVITED_WITH)[number] | 'Connect';
/** Why the bot cannot post in a channel: a permission that it lacks, or another cause. */
export type PostingObstacle = Permission | 'time-out' | 'locked' | 'not-joined';
type Permissions = Readonly<PermissionsBitField>;

const permissionToSendIn = (channel: Channel | undefined): 'SendMessages' | 'SendMessagesInThreads' =>
  channel?.isThread() ? 'SendMessagesInThreads' : 'SendMessages';

/** Lists the permissions that the bot lacks in a channel, including those that only some features need. */
function missingIn(channel: Channel | undefined, permissions: Permissions): Permission[] {
  // Posting in a thread needs Send Messages in Threads instead of Send Messages.
  const relevant: Permission[] = INVITED_WITH.filter((name) => !(channel?.isThread() && name === 'SendMessages'));
  if (channel?.type === ChannelType.GuildVoice || channel?.type === ChannelType.GuildStageVoice)
    relevant.push('Connect');
  return relevant.filter((name) => !permissions.has(name));
}

function obstaclesWith(
  me: GuildMember | null,
  channel: Channel | undefined,
  permissions: Permissions,
): PostingObstacle[] {
  const essential: Permission[] = ['ViewChannel', permissionToSendIn(channel), 'Connect'];
  const obstacles: PostingObstacle[] = missingIn(channel, permissions).filter((name) => essential.includes(name));
  if (me?.isCommunicationDisabled()) obstacles.push('time-out');
  if (channel?.isThread() && !permissions.has(Can.ManageThreads)) {
    if (channel.locked) obstacles.push('locked');
    if (channel.type === ChannelType.PrivateThread && !channel.joined) obstacles.push('not-joined');
  }
  return obstacles;
}

/**
 * Lists what keeps the bot from seeing messages in a channel or from posting there. This reads only the cache. A
 * channel that is not cached, such as a thread just reopened, has no obstacles.
 */
export function obstaclesIn(client: Client, channelId: string): PostingObstacle[] {
  const channel = client.channels.cache.get(channelId);
  if (!channel || channel.isDMBased()) return [];
  const me = channel.guild.members.me;
  const permissions = me && channel.permissionsFor(me);
  return permissions ? obstaclesWith(me, channel, permissions) : [];
}

/**
 * Says what the bot lacks in an interaction's own channel. The permissions that come with the event are right even
 * where the channel is hidden from the bot. But a time-out may remove some of them, so the cache is used during one.
 */
export function lacksAt({ guild, channel, appPermissions }: BaseInteraction<'cached'>): {
  readonly missing: Permission[];
  readonly obstacles: PostingObstacle[];
} {
  const me = guild.members.me;
  const permissions = (me?.isCommunicationDisabled() && channel?.permissionsFor(me)) || appPermissions;
  return {
    missing: missingIn(channel ?? undefined, permissions),
    obstacles: obstaclesWith(me, channel ?? undefined, permissions),
  };
}

/** Whether the member who sent an interaction may not send messages in a channel. Their own comes with the event. */
export function isMutedIn(interaction: BaseInteraction<'cached'>, channelId: string): boolean {
  const channel = interaction.guild.channels.cache.get(channelId);
  const permissions =
    channelId === interaction.channelId ? interaction.memberPermissions : channel?.permissionsFor(interaction.member);
  return permissions?.has(permissionToSendIn(channel)) === false;
}

/** A member needs any one of the listed permissions. Discord shows the command to members who have the first. */
export const STAFF = {
  managers: [Can.ManageGuild],
  moderators: [Can.ModerateMembers, Can.ManageGuild],
} as const;

export type Staff = keyof typeof STAFF;
