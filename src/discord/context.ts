import type { Client } from 'discord.js';
import { peekGuild } from '../steps/guild.ts';
import type { Announcement } from '../steps/outcomes.ts';
import type { Deps } from '../steps/scope.ts';
import { type Text, textFor } from '../text/index.ts';
import type { Monitor } from './monitor.ts';
import type { Outbox } from './outbox/outbox.ts';
import { viewOf } from './views/outcome.ts';

/** The parts of the running bot that its handlers share. */
export interface Context {
  readonly deps: Deps;
  readonly client: Client;
  readonly outbox: Outbox;
  readonly monitor: Monitor;
  readonly hasMessageContent: boolean;
}

export const textIn = ({ deps, client }: Context, guildId: string): Text =>
  textFor(peekGuild(deps, guildId).language ?? client.guilds.cache.get(guildId)?.preferredLocale);

/** The channel that a thread belongs to. */
export function parentOf({ client }: Context, channelId: string): string | undefined {
  const channel = client.channels.cache.get(channelId);
  return (channel?.isThread() && channel.parentId) || undefined;
}

/** Tells channels of things that answer nobody. */
export function announce(context: Context, guildId: string, announcements: readonly Announcement[]): void {
  const audience = { text: textIn(context, guildId), userId: '', hearsTyping: () => false };
  for (const { channelId, outcome } of announcements) context.outbox.send(channelId, viewOf(outcome, audience));
}
