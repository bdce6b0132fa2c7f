import {
  type APIUnavailableGuild,
  Events,
  GatewayDispatchEvents,
  type GatewayGuildCreateDispatchData,
} from 'discord.js';
import { checkDeadlines } from '../../actions/deadlines.ts';
import { channelsInSettings, isMarkedAsLeft } from '../../actions/peek.ts';
import { closeChannel, updatePresence } from '../../actions/removals.ts';
import { isDamagedRecord } from '../../actions/run.ts';
import type { Deadline } from '../../records/index.ts';
import type { ChannelAddress } from '../../steps/scope.ts';
import type { Context } from '../context.ts';
import { Draws } from './draws.ts';
import type { NoticeSender } from './notice-sender.ts';

const TICK_MS = 250;
/** After a long stop every server has deadlines due. Batches keep members' moves from queueing behind them all. */
const GUILDS_AT_ONCE = 20;
/** Most servers share one midnight. This limit keeps other deadlines prompt, and is still faster than posting. */
const MIDNIGHTS_IN_A_TICK = 25;
/** A damaged record fails in the same way at every tick, so its server is left alone for this long. */
const AFTER_DAMAGE_MS = 60_000;

/**
 * Handles all that happens without a member's move: passed deadlines, deleted channels, and joining or leaving
 * servers.
 */
export class Scheduler {
  readonly #context: Context;
  readonly #noticeSender: NoticeSender;
  readonly #draws: Draws;
  /** The servers in which every deadline needs a check, even those that are not due, as after an outage. */
  readonly #toRecheck = new Set<string>();
  readonly #shardsToRecheck = new Set<number>();
  /** When to check again each server that has a damaged record, in `Timers.elapsedMs`. */
  readonly #retryAt = new Map<string, number>();
  /** This is undefined while the scheduler is stopped. */
  #stopTicking: (() => void) | undefined;
  #lastTick = Promise.resolve();

  constructor(context: Context, noticeSender: NoticeSender) {
    this.#context = context;
    this.#noticeSender = noticeSender;
    this.#draws = new Draws(context);
    const { client, connection } = context;
    for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete]) {
      client.ws.on(event, ({ guild_id: guildId, id }) => guildId && this.onChannelGone({ guildId, channelId: id }));
    }
    client.on(Events.GuildCreate, ({ id }) => this.recheck(id));
    client.on(Events.GuildDelete, ({ id }) => {
      this.recheck(id);
      void this.#context.tasks.run(this.tick());
    });
    client.ws.on(GatewayDispatchEvents.GuildCreate, (guild) => this.#closeDeletedChannels(guild));
    client.ws.on(GatewayDispatchEvents.Ready, ({ guilds }, shardId) => this.#dropMissing(guilds, shardId));
    connection.on('serverOutage', (guildId) => this.recheck(guildId));
    connection.on('recovered', (shardId) => this.#shardsToRecheck.add(shardId));
  }

  start(): void {
    this.#stopTicking = this.#context.timers.repeat(TICK_MS, () => this.tick());
  }

  stop(): void {
    this.#stopTicking?.();
    this.#stopTicking = undefined;
  }

  recheck(guildId: string): void {
    this.#toRecheck.add(guildId);
  }

  /** Acts on the stored deadlines that have passed. */
  tick(): Promise<void> {
    // Ticks must not overlap, or a server that one has just erased would look to the next as if it had just left.
    this.#lastTick = this.#lastTick.then(() => this.#context.tasks.run(this.#checkDue()));
    return this.#lastTick;
  }

  onChannelGone(channel: ChannelAddress): void {
    this.#context.outbox.dropAnswersIn(channel.channelId);
    const closed = closeChannel(this.#context.deps, channel);
    void this.#context.tasks.run(
      closed.then((notices) => this.#logGivenUp(notices, 'its channel is gone')),
      channel.guildId,
    );
  }

  async #checkDue(): Promise<void> {
    const { connection, outbox, timers } = this.#context;
    connection.onTick();
    outbox.wakeIdleQueues();
    const due = [...this.#takeDue()].filter(([guildId]) => (this.#retryAt.get(guildId) ?? 0) <= timers.elapsedMs());
    while (due.length > 0 && this.#stopTicking) {
      const batch = due.splice(0, GUILDS_AT_ONCE);
      await Promise.all(
        batch.map(([guildId, deadlines]) => this.#context.tasks.run(this.#checkGuild(guildId, deadlines), guildId)),
      );
    }
  }

  /** Lists the deadlines that need a check, by server. It reads only from memory. */
  #takeDue(): Map<string, Deadline[]> {
    const { deps, connection } = this.#context;
    const now = deps.now();
    const rechecked = this.#takeRechecks();
    const due = new Map([...rechecked].map((guildId): [string, Deadline[]] => [guildId, []]));
    const early = [...rechecked].flatMap((guildId) =>
      deps.store.deadlinesIn(guildId).filter(({ dueAt }) => dueAt > now),
    );
    const passed = deps.store.deadlines(now).filter(({ guildId }) => connection.hasBeenReady(guildId));
    const postponed = new Set(passed.filter(({ kind }) => kind === 'midnight').slice(MIDNIGHTS_IN_A_TICK));
    for (const deadline of [...passed, ...early]) {
      if (postponed.has(deadline)) continue;
      if (!due.has(deadline.guildId)) due.set(deadline.guildId, []);
      due.get(deadline.guildId)?.push(deadline);
    }
    return due;
  }

  /** When a shard recovers, only its servers that have a deadline, or that added or removed the bot, need a check. */
  #takeRechecks(): Set<string> {
    const { deps, connection } = this.#context;
    const onShards = (this.#shardsToRecheck.size > 0 ? deps.store.guildIds() : [])
      .filter((guildId) => this.#shardsToRecheck.has(connection.shardOf(guildId)))
      .filter((guildId) => deps.store.deadlinesIn(guildId).length > 0 || this.#hasPresenceChanged(guildId));
    const named = [...this.#toRecheck].filter((guildId) => deps.store.hasGuild(guildId));
    // A stale server may have data that is not in memory yet, because its first write was reported to have failed.
    const stale = deps.store.staleGuildIds();
    this.#shardsToRecheck.clear();
    this.#toRecheck.clear();
    return new Set([...named, ...stale, ...onShards].filter((guildId) => connection.hasBeenReady(guildId)));
  }

  /** A server stays in the cache through an outage, and leaves it only when the bot is removed. */
  #hasBot(guildId: string): boolean {
    return this.#context.client.guilds.cache.has(guildId);
  }

  /** Whether the bot has left or rejoined the server since that was last saved. */
  #hasPresenceChanged(guildId: string): boolean {
    return this.#hasBot(guildId) === isMarkedAsLeft(this.#context.deps, guildId);
  }

  async #checkGuild(guildId: string, deadlines: readonly Deadline[]): Promise<void> {
    const { deps, connection, timers } = this.#context;
    const now = deps.now();
    const timeOuts = deadlines.filter(({ kind, dueAt }) => dueAt <= now && (kind === 'round' || kind === 'match'));
    const latest = timeOuts.reduce((later, { dueAt }) => Math.max(later, dueAt), 0);
    if (latest > 0) await connection.confirmConnection(guildId, latest);
    const givenUp = await checkDeadlines(deps, guildId, deadlines).catch((error) => {
      if (isDamagedRecord(error)) this.#retryAt.set(guildId, timers.elapsedMs() + AFTER_DAMAGE_MS);
      throw error;
    });
    this.#logGivenUp(givenUp, 'a day has passed');
    this.#sendPending(guildId);
    for (const { id: channelId } of deadlines.filter(({ kind, dueAt }) => kind === 'giveaway' && dueAt <= now)) {
      // The tick does not wait for the draw, which has to ask Discord about the entrants.
      void this.#context.tasks.run(
        this.#draws.advance({ guildId, channelId }).then(() => this.#sendPending(guildId)),
        guildId,
      );
    }
    if (!this.#hasBot(guildId) || this.#hasPresenceChanged(guildId)) await this.#updatePresence(guildId);
  }

  #sendPending(guildId: string): void {
    if (this.#hasBot(guildId)) this.#noticeSender.sendPending(guildId);
  }

  async #updatePresence(guildId: string): Promise<void> {
    const { deps, connection, monitor } = this.#context;
    // While the shard is disconnected, the cache cannot show whether the bot has been invited back.
    if (connection.uptimeOf(guildId).connectedSince === undefined) return;
    const change = await updatePresence(deps, guildId, this.#hasBot(guildId));
    if (change === 'marked') monitor.info('A server has removed the bot. Its data is erased in 30 days', { guildId });
    if (change === 'erased') monitor.info("Erased a server's data, 30 days after it removed the bot", { guildId });
  }

  #logGivenUp(notices: number, why: string): void {
    if (notices > 0) this.#context.monitor.warn(`A result was given up, as ${why}`, undefined, { notices });
  }

  /**
   * This runs at a login and when the bot is invited back. It trusts Discord's list, as the cache may miss an event.
   */
  #closeDeletedChannels({ id: guildId, channels }: Partial<GatewayGuildCreateDispatchData>): void {
    if (!guildId || !channels) return;
    const deleted = channelsInSettings(this.#context.deps, guildId).filter(
      (id) => !channels.some((channel) => channel.id === id),
    );
    for (const channelId of deleted) this.onChannelGone({ guildId, channelId });
  }

  /**
   * Drops the cached servers that a new session does not list. discord.js would keep them, though they removed the
   * bot.
   */
  #dropMissing(listed: readonly APIUnavailableGuild[], shardId: number): void {
    const ids = new Set(listed.map(({ id }) => id));
    this.#context.client.guilds.cache.sweep((guild) => guild.shardId === shardId && !ids.has(guild.id));
  }
}
