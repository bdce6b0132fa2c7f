// A game must not time out because the bot could not receive its guesses, and a gateway connection can die without any
// error. This file tracks how long the bot has been running and connected for each server, and when an event or a
// heartbeat last confirmed the connection. Deadlines use those times to tell an idle player from an outage.

import { EventEmitter } from 'node:events';
import { type Client, Events } from 'discord.js';
import type { Uptime } from '../../steps/scope.ts';
import type { Timers } from '../timers.ts';
import { type Gateway, type Shards, shardOf } from './client.ts';
import { Heartbeats } from './heartbeats.ts';

/** A gap this long between two scheduler ticks means that the process was frozen. */
const FROZEN_AFTER_MS = 5000;

interface ShardState {
  /** Whether the shard has ever loaded its servers. Until then, each would look as if it had removed the bot. */
  hasBeenReady: boolean;
  /** Whether the gateway has sent Hello on the current socket. */
  isReached: boolean;
  connectedSince: number | undefined;
  lastEventAt: number;
  lastConfirmedAt: number;
}

export class Connection extends EventEmitter<{ recovered: [shardId: number]; serverOutage: [guildId: string] }> {
  readonly #shards: Shards;
  readonly #now: () => number;
  readonly #timers: Timers;
  readonly #states = new Map<number, ShardState>();
  readonly #storeFailedAt = new Map<string, number>();
  /** When each server that was unavailable became available again. */
  readonly #availableAgainAt = new Map<string, number>();
  readonly #client: Client;
  readonly #heartbeats: Heartbeats;
  #runningSince: number;
  /** When Discord last ended a block of the bot's address. This is undefined during one. */
  #unblockedAt: number | undefined = 0;
  #lastTick: { at: number; elapsedMs: number } | undefined;

  constructor(client: Client, gateway: Promise<Gateway>, shards: Shards, now: () => number, timers: Timers) {
    super();
    this.#client = client;
    this.#heartbeats = new Heartbeats(gateway, now, timers);
    this.#timers = timers;
    this.#shards = shards;
    this.#now = now;
    this.#runningSince = now();
    client.on(Events.Raw, (_event: unknown, shardId: number) => {
      this.#stateOf(shardId).lastEventAt = now();
    });
    client.on(Events.ShardReady, (shardId) => this.#onUp(shardId));
    client.on(Events.GuildAvailable, ({ id, shardId }) => {
      // This event also fires for every server during a login, which does not mean that the server had an outage.
      if (this.#stateOf(shardId).connectedSince === undefined) return;
      this.#availableAgainAt.set(id, now());
      this.emit('serverOutage', id);
    });
    void gateway.then((opened) => this.#watch(opened));
  }

  shardOf(guildId: string): number {
    return shardOf(guildId, this.#shards);
  }

  hasBeenReady(guildId: string): boolean {
    return this.#stateOf(this.shardOf(guildId)).hasBeenReady;
  }

  unreachedShards(): number[] {
    return this.#shards.ids.filter((shardId) => !this.#stateOf(shardId).isReached);
  }

  uptimeOf(guildId: string): Pick<Uptime, 'runningSince' | 'connectedSince'> {
    const runningSince = Math.max(this.#runningSince, this.#storeFailedAt.get(guildId) ?? 0);
    const { connectedSince } = this.#stateOf(this.shardOf(guildId));
    const unblockedAt = this.#unblockedAt;
    const isDown =
      connectedSince === undefined ||
      unblockedAt === undefined ||
      this.#client.guilds.cache.get(guildId)?.available === false;
    return {
      runningSince,
      connectedSince: isDown
        ? undefined
        : Math.max(connectedSince, unblockedAt, this.#availableAgainAt.get(guildId) ?? 0),
    };
  }

  lastConfirmedAt(guildId: string): number {
    return this.#stateOf(this.shardOf(guildId)).lastConfirmedAt;
  }

  /** While Discord blocks the bot's address, nobody can be answered, so every server counts as cut off. */
  setBlocked(isBlocked: boolean): void {
    this.#unblockedAt = isBlocked ? undefined : this.#now();
    if (!isBlocked) for (const shardId of this.#shards.ids) this.emit('recovered', shardId);
  }

  noteStoreFailure(guildId: string): void {
    this.#storeFailedAt.set(guildId, this.#now());
    this.emit('serverOutage', guildId);
  }

  /** An event confirms the connection only at the next tick. Otherwise a guess could make its own game expire. */
  onTick(): void {
    const last = this.#lastTick;
    const at = this.#now();
    const elapsedMs = this.#timers.elapsedMs();
    this.#lastTick = { at, elapsedMs };
    for (const state of this.#states.values()) {
      // These times are in the future if the clock was set back.
      state.connectedSince &&= Math.min(state.connectedSince, at);
      if (state.lastEventAt > at) state.lastEventAt = 0;
      state.lastConfirmedAt = state.lastEventAt;
    }
    if (last && (at < last.at || elapsedMs - last.elapsedMs > FROZEN_AFTER_MS)) {
      this.#runningSince = at;
      this.#unblockedAt &&= 0;
      this.#storeFailedAt.clear();
      this.#availableAgainAt.clear();
      for (const shardId of this.#shards.ids) this.emit('recovered', shardId);
    }
  }

  /** Sends an extra heartbeat if needed, so that a deadline on a quiet shard does not wait for the regular one. */
  async confirmConnection(guildId: string, at: number): Promise<void> {
    const isConnected = this.uptimeOf(guildId).connectedSince !== undefined;
    if (isConnected && this.lastConfirmedAt(guildId) < at) await this.#heartbeats.send(this.shardOf(guildId));
  }

  #watch(gateway: Gateway): void {
    // A shard counts as down until it has resumed, because Discord replays the missed events before that.
    const onDown = (shardId: number, isReached: boolean): void => {
      Object.assign(this.#stateOf(shardId), { connectedSince: undefined, isReached });
    };
    // The cast is needed because these event names are typed with an enum that discord.js does not export.
    const events = gateway as unknown as EventEmitter;
    events.on('closed', ({ shardId }) => onDown(shardId, false));
    events.on('hello', ({ shardId }) => onDown(shardId, true));
    events.on('resumed', ({ shardId }) => this.#onUp(shardId));
    events.on('heartbeat', ({ shardId }) => {
      const state = this.#stateOf(shardId);
      state.lastConfirmedAt = state.lastEventAt = this.#now();
    });
  }

  #onUp(shardId: number): void {
    Object.assign(this.#stateOf(shardId), { hasBeenReady: true, connectedSince: this.#now() });
    this.emit('recovered', shardId);
  }

  #stateOf(shardId: number): ShardState {
    let state = this.#states.get(shardId);
    if (!state) {
      state = {
        hasBeenReady: false,
        isReached: false,
        connectedSince: undefined,
        lastEventAt: 0,
        lastConfirmedAt: 0,
      };
      this.#states.set(shardId, state);
    }
    return state;
  }
}
