import { Events, GatewayCloseCodes, Status } from 'discord.js';
import { closeChannel, settleDeadlines } from '../actions/deadlines.ts';
import type { Deps } from '../actions/turn.ts';
import { textFor } from '../text/index.ts';
import type { Application, Credentials } from './application.ts';
import { createClient, type Shards, takeMessages } from './client.ts';
import type { Command } from './command.ts';
import type { Context } from './context.ts';
import type { Monitor } from './monitor.ts';
import { Allowance } from './outbox/allowance.ts';
import { Outbox } from './outbox/outbox.ts';
import { createPost } from './outbox/post.ts';
import { isPermittedToPost } from './permissions.ts';
import { Router } from './router.ts';
import { viewOf } from './views/outcome.ts';

/** Discord allows a bot 50. The rest is room for jitter. */
const REQUESTS_PER_SECOND = 45;
const TICK_MS = 250;
/** After a long stop every server is due, and members' moves should not queue behind them all. */
const GUILDS_AT_ONCE = 20;

export interface BotOptions {
  readonly credentials: Credentials;
  readonly application: Application;
  readonly shards: Shards;
  readonly commands: readonly Command[];
  readonly deps: Deps;
  readonly monitor: Monitor;
}

/** Discord closed the gateway with a code that forbids reconnecting. */
export class GatewayClosed extends Error {
  readonly code: number;

  constructor(code: number) {
    super(`Discord closed the gateway for good: ${code} ${GatewayCloseCodes[code]}`);
    this.code = code;
  }
}

/** Wires Discord's events to the game. */
export class Bot {
  /** Resolves if the gateway closes for good. discord.js would sit idle and go on calling itself ready. */
  readonly closed: Promise<GatewayClosed>;
  readonly #token: string;
  readonly #context: Context;
  readonly #router: Router;
  #ticker: NodeJS.Timeout | undefined;
  #isStopping = false;

  constructor({ credentials, application, shards, commands, deps, monitor }: BotOptions) {
    const { hasMessageContent } = application;
    const client = createClient(credentials.apiUrl, shards, hasMessageContent);
    const share = Math.max(1, Math.floor((REQUESTS_PER_SECOND * shards.ids.length) / shards.count));
    const outbox = new Outbox({
      applicationId: application.id,
      post: createPost(credentials.apiUrl, credentials.token),
      global: new Allowance(share, 1000),
      now: deps.now,
      monitor,
      isPermitted: (channelId) => isPermittedToPost(client, channelId),
      onChannelGone: (channelId) => this.#onChannelGone(client.channels.cache.get(channelId)),
    });
    this.#token = credentials.token;
    this.#context = { deps, client, outbox, monitor, hasMessageContent };
    this.#router = new Router(this.#context, commands);
    this.closed = new Promise((resolve) => {
      client.on(Events.ShardDisconnect, ({ code }) => resolve(new GatewayClosed(code)));
    });
    this.#listen();
  }

  get isConnected(): boolean {
    const { client } = this.#context;
    return client.isReady() && client.ws.shards.every(({ status }) => status === Status.Ready);
  }

  get load(): { guilds: number; waiting: number } {
    return { guilds: this.#context.client.guilds.cache.size, waiting: this.#context.outbox.waiting };
  }

  async connect(): Promise<void> {
    const { client } = this.#context;
    const ready = new Promise<undefined>((resolve) => client.once(Events.ClientReady, () => resolve(undefined)));
    const closed = await Promise.race([this.closed, client.login(this.#token).then(() => ready)]);
    if (closed) throw closed;
    this.#ticker = setTimeout(() => this.tick().finally(() => this.#ticker?.refresh()), TICK_MS);
  }

  /** Deadlines are stored data. This only notices the ones that have passed. */
  async tick(): Promise<void> {
    const { deps, outbox } = this.#context;
    const due = deps.store.guildsDue(deps.now());
    while (due.length > 0 && !this.#isStopping) {
      const some = due.splice(0, GUILDS_AT_ONCE);
      await Promise.all(some.map((guildId) => this.#router.run(this.#announceDeadlines(guildId))));
    }
    outbox.forgetIdleLanes();
  }

  /** Resolves once every event received so far has been answered. */
  async idle(): Promise<void> {
    await this.#router.idle();
    await this.#context.outbox.idle();
  }

  /** Takes no more events, sends what is waiting, and logs out. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    clearTimeout(this.#ticker);
    await this.idle();
    await this.#context.client.destroy();
  }

  async #announceDeadlines(guildId: string): Promise<void> {
    const { deps, outbox } = this.#context;
    const scene = { text: textFor(), userId: '', hearsTyping: () => false };
    for (const { channelId, outcome } of await settleDeadlines(deps, guildId)) {
      outbox.send(channelId, viewOf(outcome, scene));
    }
  }

  #listen(): void {
    const { client, monitor } = this.#context;
    takeMessages(client, (message) => {
      if (!this.#isStopping) this.#router.onMessage(message);
    });
    client.on(Events.InteractionCreate, (interaction) => {
      if (!this.#isStopping) this.#router.onInteraction(interaction);
    });
    client.on(Events.ChannelDelete, (channel) => this.#onChannelGone(channel));
    client.on(Events.ThreadDelete, (thread) => this.#onChannelGone(thread));
    client.on(Events.ShardResume, (shard) => monitor.info('The gateway resumed', { shard }));
    client.on(Events.ShardError, (error, shard) => monitor.trouble('The gateway failed', error, { shard }));
    client.on(Events.Error, (error) => monitor.trouble('discord.js failed', error));
  }

  #onChannelGone(channel: { id: string; guildId?: string } | undefined): void {
    if (channel?.guildId) void this.#router.run(closeChannel(this.#context.deps, channel.guildId, channel.id));
  }
}
