import {
  type APIInteractionDataResolved,
  Client,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  type GatewayMessageCreateDispatchData,
  Options,
  Partials,
  PermissionsBitField,
  type RESTOptions,
  SimpleShardingStrategy,
} from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { WebSocket } from 'ws';
import type { Monitor } from '../monitor.ts';
import type { Logins } from './logins.ts';

/** `count` is the bot's total number of shards, and `ids` are the shards that this process runs. */
export interface Shards {
  readonly count: number;
  readonly ids: readonly number[];
}

export const shardOf = (guildId: string, { count }: Shards): number => Number((BigInt(guildId) >> 22n) % BigInt(count));

/** The WebSocket manager inside the discord.js client. The client does not pass on its heartbeat events. */
export type Gateway = ConstructorParameters<typeof SimpleShardingStrategy>[0];

/** Ignores a failed handshake. The shard retries by itself, but discord.js would abandon the whole login. */
class PausableStrategy extends SimpleShardingStrategy {
  override async connect(): Promise<void> {
    await super.connect().catch(() => {});
  }

  /** Pauses or resumes reading from every shard's socket. discord.js has no public way to do this. */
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
  logins?: Logins,
): { client: Client; gateway: Promise<Gateway>; setPaused: (isPaused: boolean) => void } {
  let strategy: PausableStrategy | undefined;
  let onGateway: (gateway: Gateway) => void;
  const gateway = new Promise<Gateway>((resolve) => {
    onGateway = resolve;
  });
  const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
  // The bot's own member must stay cached, because its permissions and thread memberships are read from the cache.
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id };
  const client: Client = new Client({
    intents: hasMessageContent ? [Guilds, GuildMessages, MessageContent] : [Guilds, GuildMessages],
    shards: [...shards.ids],
    shardCount: shards.count,
    rest,
    ws: {
      buildIdentifyThrottler: logins && (() => logins.throttler()),
      buildStrategy(manager) {
        if (logins) manager.fetchGatewayInformation = async () => logins.gatewayInformation;
        onGateway(manager);
        strategy = new PausableStrategy(manager);
        return strategy;
      },
    },
    // This lets discord.js cache an unknown thread, such as a private one, when a command is used in it.
    partials: [Partials.Channel],
    // discord.js holds interactions for up to this long while servers load, and they expire in three seconds.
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
 * Passes each raw message to the listener. Nearly all messages are chat, and building objects for them would take a
 * third of the bot's time, so the event is given a name that discord.js ignores.
 */
export function takeMessages(client: Client, listener: (message: GatewayMessageCreateDispatchData) => void): void {
  client.on(Events.Raw, (event: { t: string; d: unknown }) => {
    if (event.t !== GatewayDispatchEvents.MessageCreate) return;
    event.t = 'MESSAGE_TAKEN';
    listener(event.d as GatewayMessageCreateDispatchData);
  });
}

function skippingErrors(type: string | undefined, monitor: Monitor, handle: () => void): void {
  try {
    handle();
  } catch (error) {
    monitor.warn(`Skipped a ${type} event that discord.js could not read`, error);
  }
}

/** Logs and skips an event that discord.js cannot read. The error would otherwise end the process. */
export function skipUnreadableEvents(client: Client, monitor: Monitor): void {
  const manager = client.ws as unknown as { handlePacket(packet?: { t: string }, shard?: unknown): void };
  const handlePacket = manager.handlePacket.bind(manager);
  manager.handlePacket = (packet, shard) => skippingErrors(packet?.t, monitor, () => handlePacket(packet, shard));
}

/** An interaction's `channel` is optional, but discord.js ignores its `channel_id`. */
export function fillInInteractionChannels(client: Client): void {
  client.on(Events.Raw, ({ t: type, d: data }: { t: string; d?: { channel?: object; channel_id?: string } }) => {
    if (type === GatewayDispatchEvents.InteractionCreate && data?.channel_id) data.channel ??= { id: data.channel_id };
  });
}

const REMEMBERED_COMMANDS = 1000;

export type PermissionsOfNamed = (interactionId: string, userId: string) => PermissionsBitField | undefined;

/**
 * Keeps the permissions that Discord sends with each member whom a command names, because discord.js drops them. The
 * cache cannot replace them, as it lacks the true overwrites of a channel that is hidden from the bot.
 */
export function keepPermissionsOfNamed(client: Client): PermissionsOfNamed {
  type Members = NonNullable<APIInteractionDataResolved['members']>;
  const kept = new LRUCache<string, Members>({ max: REMEMBERED_COMMANDS });
  client.on(
    Events.Raw,
    ({ t: type, d: event }: { t: string; d: { id: string; data?: { resolved?: { members?: Members } } } }) => {
      const members = type === GatewayDispatchEvents.InteractionCreate && event.data?.resolved?.members;
      if (members) kept.set(event.id, members);
    },
  );
  return (interactionId, userId) => {
    const member = kept.get(interactionId)?.[userId];
    return member && new PermissionsBitField(BigInt(member.permissions));
  };
}

/**
 * discord.js holds all interactions until the last shard has logged in. Each shard takes five seconds, and an
 * interaction expires in three. Until the client is ready, this passes on interactions from loaded servers at once.
 */
export function takeEarlyInteractions(client: Client, monitor: Monitor): void {
  const { actions } = client as unknown as { actions: { InteractionCreate: { handle(data: unknown): void } } };
  const onRaw = (event: { t: string; d: { guild_id?: string } }): void => {
    if (event.t !== GatewayDispatchEvents.InteractionCreate) return;
    if (!client.guilds.cache.get(event.d.guild_id ?? '')?.available) return;
    event.t = 'INTERACTION_TAKEN';
    skippingErrors(GatewayDispatchEvents.InteractionCreate, monitor, () => actions.InteractionCreate.handle(event.d));
  };
  client.on(Events.Raw, onRaw).once(Events.ClientReady, () => client.off(Events.Raw, onRaw));
}
