import { PermissionFlagsBits as Can, type Client, PermissionsBitField } from 'discord.js';

/** The least that the bot needs for every feature. */
const NEEDED = ['ViewChannel', 'SendMessages', 'SendMessagesInThreads', 'EmbedLinks', 'AttachFiles'] as const;

export type Needed = (typeof NEEDED)[number];

type Permissions = Readonly<PermissionsBitField>;

export const INVITE_PERMISSIONS = PermissionsBitField.resolve(NEEDED);

/** A thread has a permission of its own for posting, and the channel's does not matter there. */
export const missingFrom = (permissions: Permissions, isThread: boolean): Needed[] =>
  NEEDED.filter((name) => !permissions.has(name) && !(isThread && name === 'SendMessages'));

export const allowsPosting = (permissions: Permissions, isThread: boolean): boolean =>
  permissions.has(Can.ViewChannel | (isThread ? Can.SendMessagesInThreads : Can.SendMessages));

/** By the cache. A channel that is not in it, such as a thread just reopened, gets the benefit of the doubt. */
export function isPermittedToPost(client: Client, channelId: string): boolean {
  const channel = client.channels.cache.get(channelId);
  if (!channel || channel.isDMBased()) return true;
  const me = channel.guild.members.me;
  const permissions = me && channel.permissionsFor(me);
  if (!permissions) return true;
  if (me.isCommunicationDisabled()) return false;
  if (channel.isThread() && channel.locked && !permissions.has(Can.ManageThreads)) return false;
  return allowsPosting(permissions, channel.isThread());
}
