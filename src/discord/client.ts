import { Client, GatewayIntentBits, Options } from 'discord.js';

/** This process's part of the bot's shards. */
export interface Shards {
  readonly count: number;
  readonly ids: readonly number[];
}

export const shardOf = (guildId: string, { count }: Shards): number => Number((BigInt(guildId) >> 22n) % BigInt(count));

export function createClient(apiUrl: string, shards: Shards, hasMessageContent: boolean): Client {
  const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
  // The bot's own member must stay, or its permissions cannot be worked out.
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id };
  const client: Client = new Client({
    intents: hasMessageContent ? [Guilds, GuildMessages, MessageContent] : [Guilds, GuildMessages],
    shards: [...shards.ids],
    shardCount: shards.count,
    rest: { api: apiUrl },
    allowedMentions: { parse: [] },
    // Interactions are held until every server has arrived or this has passed, and they expire in three seconds.
    waitGuildTimeout: 2000,
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: onlyTheBot,
      GuildMemberManager: onlyTheBot,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      GuildScheduledEventManager: 0,
      ThreadMemberManager: 0,
      VoiceStateManager: 0,
    }),
  });
  return client;
}
