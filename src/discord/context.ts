import type { Client } from 'discord.js';
import { peekGuild } from '../steps/guild.ts';
import type { Deps } from '../steps/scope.ts';
import { type Text, textFor } from '../text/index.ts';
import type { Connection } from './connection.ts';
import type { Monitor } from './monitor.ts';
import type { Outbox } from './outbox/outbox.ts';

/** The parts of the running bot that its handlers share. */
export interface Context {
  readonly deps: Deps;
  readonly client: Client;
  readonly connection: Connection;
  readonly outbox: Outbox;
  readonly monitor: Monitor;
  readonly hasMessageContent: boolean;
  readonly inviteLink: string;
}

export const textIn = ({ deps, client }: Context, guildId: string): Text =>
  textFor(peekGuild(deps, guildId).language ?? client.guilds.cache.get(guildId)?.preferredLocale);

/** The channel that a thread belongs to. */
export function parentOf({ client }: Context, channelId: string): string | undefined {
  const channel = client.channels.cache.get(channelId);
  return (channel?.isThread() && channel.parentId) || undefined;
}
