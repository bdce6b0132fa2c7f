import type { Client } from 'discord.js';
import { peekGuild } from '../actions/peek.ts';
import type { PermissionsOfNamed } from '../discord/gateway/client.ts';
import type { Connection } from '../discord/gateway/connection.ts';
import type { Monitor } from '../discord/monitor.ts';
import type { Outbox } from '../discord/outbox/outbox.ts';
import type { Registration } from '../discord/rest/registration.ts';
import type { Timers } from '../discord/timers.ts';
import type { Allowance } from '../steps/allowance.ts';
import { isAllowedIn } from '../steps/guild.ts';
import type { ChannelAddress, Deps } from '../steps/scope.ts';
import { withCommandMentions } from '../text/command-mentions.ts';
import { type Text, textFor } from '../text/index.ts';
import type { Audience } from '../views/view.ts';
import type { Tasks } from './tasks.ts';

/** The parts of the running bot that its handlers share. */
export interface Context {
  readonly deps: Deps;
  readonly client: Client;
  readonly connection: Connection;
  readonly outbox: Outbox;
  readonly monitor: Monitor;
  readonly tasks: Tasks;
  readonly timers: Timers;
  readonly registration: Registration;
  /** Limits how often each channel is told that a giveaway does not take typed numbers. */
  readonly giveawayReminders: Allowance;
  /** Limits how often each member is answered when they mention the bot without making a move. */
  readonly pointers: Allowance;
  /** Limits how many races each member starts, because each pauses other members' rounds and holds a channel. */
  readonly raceStarts: Allowance;
  /**
   * The permissions, in its channel, of a member whom a command names. It is undefined if they have left the server.
   */
  readonly permissionsOfNamed: PermissionsOfNamed;
  readonly hasMessageContent: boolean;
  readonly inviteLink: string;
  readonly privacyUrl: string | undefined;
}

/**
 * Picks the server's language. For a private answer, pass the member's locale, which applies unless an admin chose
 * one.
 */
export function textIn({ deps, client, registration }: Context, guildId: string, memberLocale?: string): Text {
  const text = textFor(
    peekGuild(deps, guildId).language,
    memberLocale,
    client.guilds.cache.get(guildId)?.preferredLocale,
  );
  return withCommandMentions(text, registration.commandIds);
}

/**
 * Builds the audience for a channel message. The bot can evidently post there, so typing depends only on the intent.
 */
export function channelAudience(context: Context, { guildId, channelId }: ChannelAddress, userId = ''): Audience {
  const text = textIn(context, guildId);
  const playIn = (): readonly string[] => {
    const guild = peekGuild(context.deps, guildId);
    return isAllowedIn(guild, { channelId, parentId: parentOf(context, channelId) }) ? [] : guild.allowedChannels;
  };
  return {
    text,
    serverLanguage: text.name,
    userId,
    channelId,
    privacyUrl: context.privacyUrl,
    canType: () => context.hasMessageContent,
    playIn,
  };
}

/** The channel that a thread belongs to. */
export function parentOf({ client }: Context, channelId: string): string | undefined {
  const channel = client.channels.cache.get(channelId);
  return (channel?.isThread() && channel.parentId) || undefined;
}
