import {
  type BaseInteraction,
  PermissionFlagsBits as Can,
  type Channel,
  ChannelType,
  type Client,
  PermissionsBitField,
} from 'discord.js';

/** The invite link asks for these permissions, which cover every feature in a text channel. */
const INVITED_WITH = ['ViewChannel', 'SendMessages', 'SendMessagesInThreads', 'EmbedLinks', 'AttachFiles'] as const;

export const INVITE_PERMISSIONS = PermissionsBitField.resolve(INVITED_WITH);

/** A permission, or membership of a private thread. */
export type Need = (typeof INVITED_WITH)[number] | 'Connect' | 'ThreadMembership';

type Permissions = Readonly<PermissionsBitField>;

/** Lists what the bot lacks in a channel, including permissions that only some features need. */
export function missingIn(channel: Channel | undefined, permissions: Permissions): Need[] {
  // Posting in a thread needs Send Messages in Threads instead of Send Messages.
  const relevant = INVITED_WITH.filter((name) => !(channel?.isThread() && name === 'SendMessages'));
  const missing: Need[] = relevant.filter((name) => !permissions.has(name));
  const isVoiceChat = channel?.type === ChannelType.GuildVoice || channel?.type === ChannelType.GuildStageVoice;
  if (isVoiceChat && !permissions.has(Can.Connect)) missing.push('Connect');
  const isOutsider = channel?.type === ChannelType.PrivateThread && !channel.joined;
  if (isOutsider && !permissions.has(Can.ManageThreads)) missing.push('ThreadMembership');
  return missing;
}

const permissionToSendIn = (channel: Channel | undefined): 'SendMessages' | 'SendMessagesInThreads' =>
  channel?.isThread() ? 'SendMessagesInThreads' : 'SendMessages';

/** Whether the member who sent an interaction may not send messages in a channel. Their own comes with the event. */
export function isMutedIn(interaction: BaseInteraction<'cached'>, channelId: string): boolean {
  const channel = interaction.guild.channels.cache.get(channelId);
  const permissions =
    channelId === interaction.channelId ? interaction.memberPermissions : channel?.permissionsFor(interaction.member);
  return permissions?.has(permissionToSendIn(channel)) === false;
}

/** Whether the bot both sees messages and may post. */
export function allowsPosting(channel: Channel | undefined, permissions: Permissions): boolean {
  const essential: Need[] = ['ViewChannel', permissionToSendIn(channel), 'Connect', 'ThreadMembership'];
  return !missingIn(channel, permissions).some((need) => essential.includes(need));
}

/** This reads only the cache. A channel that is not cached, such as a thread just reopened, counts as permitted. */
export function isPermittedToPost(client: Client, channelId: string): boolean {
  const channel = client.channels.cache.get(channelId);
  if (!channel || channel.isDMBased()) return true;
  const me = channel.guild.members.me;
  const permissions = me && channel.permissionsFor(me);
  if (!permissions) return true;
  if (me.isCommunicationDisabled()) return false;
  if (channel.isThread() && channel.locked && !permissions.has(Can.ManageThreads)) return false;
  return allowsPosting(channel, permissions);
}

/** A member needs any one of the listed permissions. Discord shows the command to members who have the first. */
export const STAFF = {
  managers: [Can.ManageGuild],
  moderators: [Can.ModerateMembers, Can.ManageGuild],
} as const;

export type Staff = keyof typeof STAFF;
