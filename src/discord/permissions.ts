import { PermissionFlagsBits as Can, type Client, type PermissionsBitField } from 'discord.js';

const IN_CHANNELS = [Can.ViewChannel, Can.SendMessages];
const IN_THREADS = [Can.ViewChannel, Can.SendMessagesInThreads];

/** The least that the bot needs for every feature. */
export const INVITE_PERMISSIONS = Can.ViewChannel | Can.SendMessages | Can.SendMessagesInThreads | Can.EmbedLinks;

export const allowsPosting = (permissions: Readonly<PermissionsBitField>, isThread: boolean): boolean =>
  permissions.has(isThread ? IN_THREADS : IN_CHANNELS);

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
