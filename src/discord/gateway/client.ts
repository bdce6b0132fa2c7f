import {
  Client,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  type GatewayMessageCreateDispatchData,
  Options,
  Partials,
  type RESTOptions,
  SimpleShardingStrategy,
} from 'discord.js';
import type { WebSocket } from 'ws';

/** This process's part of the bot's shards. */
export interface Shards {
  readonly count: number;
  readonly ids: readonly number[];
}

export const shardOf = (guildId: string, { count }: Shards): number => Number((BigInt(guildId) >> 22n) % BigInt(count));

/** The layer under the client that holds the sockets. Only it tells of heartbeats. */
export type Gateway = ConstructorParameters<typeof SimpleShardingStrategy>[0];

/** A shard whose handshake fails tries again by itself, but discord.js would give the whole login up. */
class PatientStrategy extends SimpleShardingStrategy {
  override async connect(): Promise<void> {
    await super.connect().catch(() => {});
  }

  /** Stops or goes on reading every shard's socket. discord.js has no public way to do this. */
  setPaused(isPaused: boolean): void {
    const { shards } = this as unknown as { shards: Map<number, { connection: WebSocket | null }> };
    for (const { connection } of shards.values()) connection?.[isPaused ? 'pause' : 'resume']();
  }
}

/** `gateway` resolves when the client logs in. */
export function createClient(
  rest: Pick<RESTOptions, 'api' | 'makeRequest'>,
  shards: Shards,
  hasMessageContent: boolean,
): { client: Client; gateway: Promise<Gateway>; setPaused: (isPaused: boolean) => void } {
  let strategy: PatientStrategy | undefined;
  let onGateway: (gateway: Gateway) => void;
  const gateway = new Promise<Gateway>((resolve) => {
    onGateway = resolve;
  });
  const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
  // The bot's own member must stay, or its permissions and its threads cannot be worked out.
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id };
  const client: Client = new Client({
    intents: hasMessageContent ? [Guilds, GuildMessages, MessageContent] : [Guilds, GuildMessages],
    shards: [...shards.ids],
    shardCount: shards.count,
    rest,
    ws: {
      buildStrategy(manager) {
        onGateway(manager);
        strategy = new PatientStrategy(manager);
        return strategy;
      },
    },
    // With this a thread that is not cached, such as a private one, is learned from the command used in it.
    partials: [Partials.Channel],
    // Interactions are held until every server has arrived or this has passed, and they expire in three seconds.
    waitGuildTimeout: 2000,
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: onlyTheBot,
      GuildMemberManager: onlyTheBot,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      GuildScheduledEventManager: 0,
      ThreadMemberManager: onlyTheBot,
      VoiceStateManager: 0,
    }),
  });
  return { client, gateway, setPaused: (isPaused) => strategy?.setPaused(isPaused) };
}

/**
 * Hands over each message as the gateway sent it. Nearly all are chat, and discord.js would spend a third of the bot's
 * time on building objects for them, so the event is renamed to one that it passes over.
 */
export function takeMessages(client: Client, listener: (message: GatewayMessageCreateDispatchData) => void): void {
  client.on(Events.Raw, (event: { t: string; d: unknown }) => {
    if (event.t !== GatewayDispatchEvents.MessageCreate) return;
    event.t = 'MESSAGE_TAKEN';
    listener(event.d as GatewayMessageCreateDispatchData);
  });
}

/**
 * discord.js holds every shard's interactions until the last has logged in, five seconds for each, and they expire in
 * three. So until then, those from servers that have arrived go straight to its own handler.
 */
export function takeEarlyInteractions(client: Client): void {
  const { actions } = client as unknown as { actions: { InteractionCreate: { handle(data: unknown): void } } };
  const onRaw = (event: { t: string; d: { guild_id?: string } }): void => {
    if (event.t !== GatewayDispatchEvents.InteractionCreate) return;
    if (!client.guilds.cache.get(event.d.guild_id ?? '')?.available) return;
    event.t = 'INTERACTION_TAKEN';
    actions.InteractionCreate.handle(event.d);
  };
  client.on(Events.Raw, onRaw).once(Events.ClientReady, () => client.off(Events.Raw, onRaw));
}
