import { type APIUnavailableGuild, Events, GatewayDispatchEvents } from 'discord.js';
import { closeChannel, guildsToSettle, settleGuild } from '../actions/upkeep.ts';
import { peekGuild } from '../steps/guild.ts';
import { announce, type Context } from './context.ts';
import type { Router } from './inbox/router.ts';

const TICK_MS = 250;
/** After a long stop every server is due, and members' moves should not queue behind them all. */
const GUILDS_AT_ONCE = 20;

/** All that happens without a member's move: deadlines pass, channels vanish, servers come and go. */
export class Upkeep {
  readonly #context: Context;
  readonly #router: Router;
  #timer: NodeJS.Timeout | undefined;
  #lastTick = Promise.resolve();

  constructor(context: Context, router: Router) {
    this.#context = context;
    this.#router = router;
    const { client } = context;
    client.on(Events.ChannelDelete, (channel) => this.onChannelGone(channel));
    client.on(Events.ThreadDelete, (thread) => this.onChannelGone(thread));
    client.on(Events.GuildDelete, () => void this.#router.run(this.tick()));
    client.ws.on(GatewayDispatchEvents.Ready, ({ guilds }, shardId) => this.#dropMissing(guilds, shardId));
  }

  /** Call it once the client is ready. Before that, every server would look as if it had removed the bot. */
  start(): void {
    const { client, deps } = this.#context;
    for (const guild of client.guilds.cache.filter(({ available }) => available).values()) {
      const deleted = peekGuild(deps, guild.id).allowedChannels.filter((id) => !guild.channels.cache.has(id));
      for (const id of deleted) this.onChannelGone({ id, guildId: guild.id });
    }
    this.#timer = setTimeout(() => this.tick().finally(() => this.#timer?.refresh()), TICK_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Deadlines are stored data. This only notices the ones that have passed. */
  tick(): Promise<void> {
    // One at a time, or a server that has just been erased would be taken for one that has just left.
    this.#lastTick = this.#lastTick.then(() => this.#settleDue());
    return this.#lastTick;
  }

  async #settleDue(): Promise<void> {
    const { client, deps, outbox } = this.#context;
    // A server stays in the cache through an outage, and leaves it only when the bot is removed.
    const hasBot = (guildId: string): boolean => client.guilds.cache.has(guildId);
    const settle = async (guildId: string): Promise<void> =>
      announce(this.#context, guildId, await settleGuild(deps, guildId, hasBot(guildId)));
    const due = guildsToSettle(deps, hasBot);
    while (due.length > 0 && this.#timer) {
      await Promise.all(due.splice(0, GUILDS_AT_ONCE).map((guildId) => this.#router.run(settle(guildId))));
    }
    outbox.forgetIdleLanes();
  }

  onChannelGone(channel: { id: string; guildId?: string } | undefined): void {
    if (channel?.guildId) void this.#router.run(closeChannel(this.#context.deps, channel.guildId, channel.id));
  }

  /** A new session lists the shard's servers. discord.js keeps any that removed the bot while it was away. */
  #dropMissing(listed: readonly APIUnavailableGuild[], shardId: number): void {
    const ids = new Set(listed.map(({ id }) => id));
    this.#context.client.guilds.cache.sweep((guild) => guild.shardId === shardId && !ids.has(guild.id));
  }
}
