import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Events, GatewayCloseCodes, Status } from 'discord.js';
import { Backpressure } from '../discord/gateway/backpressure.ts';
import {
  createClient,
  fillInInteractionChannels,
  keepPermissionsOfNamed,
  type Shards,
  skipUnreadableEvents,
  takeEarlyInteractions,
  takeMessages,
} from '../discord/gateway/client.ts';
import { Connection } from '../discord/gateway/connection.ts';
import { Logins } from '../discord/gateway/logins.ts';
import type { Monitor } from '../discord/monitor.ts';
import { Outbox } from '../discord/outbox/outbox.ts';
import { RateLimiter } from '../discord/outbox/rate-limiter.ts';
import { obstaclesIn } from '../discord/permissions.ts';
import { type Application, type Credentials, inviteLink, restFor } from '../discord/rest/application.ts';
import { createPost } from '../discord/rest/post.ts';
import { Registration } from '../discord/rest/registration.ts';
import { RestGuard } from '../discord/rest/rest-guard.ts';
import { noticingSecondCopy } from '../discord/rest/second-copy.ts';
import { REAL_TIMERS, type Timers } from '../discord/timers.ts';
import { Allowance } from '../steps/allowance.ts';
import type { Deps } from '../steps/scope.ts';
import { NoticeSender } from './background/notice-sender.ts';
import { Scheduler } from './background/scheduler.ts';
import { Watchdog } from './background/watchdog.ts';
import type { Context } from './context.ts';
import { type Command, definitionOf } from './inbox/command.ts';
import { Router } from './inbox/router.ts';
import { Tasks } from './tasks.ts';

/** Discord allows a bot 50 requests a second. The margin allows for jitter. */
const REQUESTS_PER_SECOND = 45;
/** How long a stop waits for posts to go out. Results that are still unposted are sent at the next start. */
const SEND_WHILE_STOPPING_MS = 4000;
const MINUTE_MS = 60_000;
const SECOND_COPY =
  'Discord says that a command or button was already answered, so a second copy of the bot may be running on the same ' +
  'token with another store. Stop that copy, or reset the token to disconnect it';

export interface BotOptions {
  readonly credentials: Credentials;
  readonly application: Application;
  readonly shards: Shards;
  readonly commands: readonly Command[];
  readonly deps: Omit<Deps, 'uptimeIn' | 'lastConfirmedAt'>;
  readonly monitor: Monitor;
  readonly privacyUrl?: string;
  readonly timers?: Timers;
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
  /** Resolves if Discord disconnects the bot for good. discord.js would stay idle and still report that it is ready. */
  readonly closed: Promise<Error>;
  readonly watchdog: Watchdog;
  readonly scheduler: Scheduler;
  readonly #token: string;
  readonly #context: Context;
  readonly #router: Router;
  readonly #logins: Logins;
  readonly #closing = new AbortController();
  #isStopping = false;

  constructor({
    credentials,
    application,
    shards,
    commands,
    deps,
    monitor,
    privacyUrl,
    timers = REAL_TIMERS,
  }: BotOptions) {
    const { hasMessageContent } = application;
    const guard = new RestGuard((error) => monitor.warn('Discord is holding the bot up', error));
    const rest = restFor(credentials, guard);
    this.#logins = new Logins(rest, timers, monitor);
    const secondCopyWarnings = new Allowance(1, 60 * MINUTE_MS);
    const makeRequest = noticingSecondCopy(guard.makeRequest, () => {
      if (secondCopyWarnings.take('', deps.now()) === 'taken') monitor.warn(SECOND_COPY);
    });
    const { client, gateway, setPaused } = createClient(
      { api: credentials.apiUrl, makeRequest },
      shards,
      hasMessageContent,
      this.#logins,
    );
    const connection = new Connection(client, gateway, shards, deps.now, timers);
    guard.onBlockChange = (isBlocked) => connection.setBlocked(isBlocked);
    const share = Math.max(1, Math.floor((REQUESTS_PER_SECOND * shards.ids.length) / shards.count));
    const outbox = new Outbox({
      applicationId: application.id,
      post: createPost(credentials, guard, this.#closing.signal),
      global: new RateLimiter(share, 1000, timers),
      timers,
      now: deps.now,
      monitor,
      isPermitted: (channelId) => obstaclesIn(client, channelId).length === 0,
      onChannelGone: (channel) => this.scheduler.onChannelGone(channel),
      onFailure: ({ guildId }) => this.scheduler.recheck(guildId),
      closing: this.#closing.signal,
    });
    setMaxListeners(0, this.#closing.signal);
    this.#token = credentials.token;
    const uptimeIn: Deps['uptimeIn'] = ({ guildId, channelId }) => ({
      ...connection.uptimeOf(guildId),
      isInServer: client.guilds.cache.has(guildId),
      ...outbox.postingStateOf(channelId),
    });
    const registration = new Registration(rest, application.id, commands.map(definitionOf));
    this.#context = {
      deps: { ...deps, uptimeIn, lastConfirmedAt: (guildId) => connection.lastConfirmedAt(guildId) },
      client,
      connection,
      outbox,
      monitor,
      tasks: new Tasks(monitor, connection),
      timers,
      registration,
      giveawayReminders: new Allowance(1, MINUTE_MS),
      pointers: new Allowance(5, MINUTE_MS),
      raceStarts: new Allowance(5, 10 * MINUTE_MS),
      permissionsOfNamed: keepPermissionsOfNamed(client),
      hasMessageContent,
      privacyUrl,
      inviteLink: inviteLink(application),
    };
    const noticeSender = new NoticeSender(this.#context);
    this.#router = new Router(this.#context, commands, noticeSender, new Backpressure(setPaused));
    this.scheduler = new Scheduler(this.#context, noticeSender);
    let close: (error: Error) => void;
    this.closed = new Promise((resolve) => {
      close = resolve;
    });
    client.on(Events.ShardDisconnect, ({ code }) => close(new GatewayClosed(code)));
    this.watchdog = new Watchdog({
      rest,
      guard,
      monitor,
      timers,
      registration,
      unreachedShards: () => connection.unreachedShards(),
      onTokenRefused: (error) => close(error),
    });
    this.#listen();
  }

  get deps(): Deps {
    return this.#context.deps;
  }

  get isConnected(): boolean {
    const { client } = this.#context;
    return client.isReady() && client.ws.shards.every(({ status }) => status === Status.Ready);
  }

  /** Whether Discord had this bot's commands before this process registered any. */
  get hasRunBefore(): boolean {
    return this.#context.registration.wasRegisteredBefore ?? false;
  }

  get load(): { guilds: number; queues: number; waiting: number } {
    return { guilds: this.#context.client.guilds.cache.size, ...this.#context.outbox.load };
  }

  isPostingIn(channelId: string): boolean {
    return this.#context.outbox.isBusy(channelId);
  }

  async connect(): Promise<void> {
    const { client } = this.#context;
    const ready = new Promise<undefined>((resolve) => client.once(Events.ClientReady, () => resolve(undefined)));
    // discord.js throws if no login is left, before it asks the throttler.
    await this.#logins.waitAtStart(this.#closing.signal);
    await this.watchdog.start();
    this.scheduler.start();
    const closed = await Promise.race([this.closed, client.login(this.#token).then(() => ready)]);
    if (closed) throw closed;
  }

  /** Resolves once every event received so far has been acted on. */
  handled(): Promise<void> {
    return this.#context.tasks.idle();
  }

  /** Resolves once every event received so far has been handled, and every answer that can be posted has been. */
  async idle(): Promise<void> {
    await this.handled();
    await this.#context.outbox.idle();
    // Posting a notice starts a task that deletes it.
    await this.handled();
  }

  /** Takes no more events, sends what is waiting, and logs out. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    this.scheduler.stop();
    this.watchdog.stop();
    await Promise.race([this.idle(), sleep(SEND_WHILE_STOPPING_MS, undefined, { ref: false })]);
    this.#closing.abort();
    await this.idle();
    await this.#context.client.destroy();
  }

  #listen(): void {
    const { client, monitor } = this.#context;
    takeMessages(client, (message) => {
      if (!this.#isStopping) this.#router.onMessage(message);
    });
    skipUnreadableEvents(client, monitor);
    fillInInteractionChannels(client);
    takeEarlyInteractions(client, monitor);
    client.on(Events.InteractionCreate, (interaction) => {
      if (!this.#isStopping) this.#router.onInteraction(interaction);
    });
    client.on(Events.ShardResume, (shard) => monitor.info('The gateway resumed', { shard }));
    client.on(Events.ShardError, (error, shard) => monitor.warn('The gateway failed', error, { shard }));
    client.on(Events.Error, (error) => monitor.warn('discord.js failed', error));
  }
}
