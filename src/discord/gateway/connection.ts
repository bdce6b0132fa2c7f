import { EventEmitter } from 'node:events';
import { type Client, Events } from 'discord.js';
import type { Uptime } from '../../steps/scope.ts';
import type { Timers } from '../timers.ts';
import { type Gateway, type Shards, shardOf } from './client.ts';
import { Heartbeats } from './heartbeats.ts';

/** Ticks are a fraction of this apart, unless the process was frozen. */
const FROZEN_AFTER_MS = 5000;

interface ShardState {
  /** Whether its servers have ever arrived. Until then each would look as if it had removed the bot. */
  hasBeenReady: boolean;
  /** Whether the gateway has greeted the present socket. */
  isReached: boolean;
  connectedSince: number | undefined;
  lastEventAt: number;
  lastConfirmedAt: number;
}

/** Knows since when the bot has been able to hear each server, and when that was last proved. */
export class Connection extends EventEmitter<{ recovered: [shardId: number]; interrupted: [guildId: string] }> {
  readonly #shards: Shards;
  readonly #now: () => number;
  readonly #timers: Timers;
  readonly #states = new Map<number, ShardState>();
  readonly #storeFailedAt = new Map<string, number>();
  /** When each server that has had an outage of its own came back. */
  readonly #backAt = new Map<string, number>();
  readonly #client: Client;
  readonly #heartbeats: Heartbeats;
  #runningSince: number;
  #lastTick: { at: number; elapsedMs: number } | undefined;

  constructor(client: Client, gateway: Promise<Gateway>, shards: Shards, now: () => number, timers: Timers) {
    super();
    this.#client = client;
    this.#heartbeats = new Heartbeats(gateway, now);
    this.#timers = timers;
    this.#shards = shards;
    this.#now = now;
    this.#runningSince = now();
    client.on(Events.Raw, (_event: unknown, shardId: number) => {
      this.#stateOf(shardId).lastEventAt = now();
    });
    client.on(Events.ShardReady, (shardId) => this.#onUp(shardId));
    client.on(Events.GuildAvailable, ({ id, shardId }) => {
      // Every server arrives so after a login, which is no outage of its own.
      if (this.#stateOf(shardId).connectedSince === undefined) return;
      this.#backAt.set(id, now());
      this.emit('interrupted', id);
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
    const isOut = connectedSince === undefined || this.#client.guilds.cache.get(guildId)?.available === false;
    return {
      runningSince,
      connectedSince: isOut ? undefined : Math.max(connectedSince, this.#backAt.get(guildId) ?? 0),
    };
  }

  lastConfirmedAt(guildId: string): number {
    return this.#stateOf(this.shardOf(guildId)).lastConfirmedAt;
  }

  noteStoreFailure(guildId: string): void {
    this.#storeFailedAt.set(guildId, this.#now());
    this.emit('interrupted', guildId);
  }

  /** An event proves the connection only from the next tick, so that a guess is never the proof that it came late. */
  onTick(): void {
    const last = this.#lastTick;
    const at = this.#now();
    const elapsedMs = this.#timers.elapsedMs();
    this.#lastTick = { at, elapsedMs };
    for (const state of this.#states.values()) {
      // A clock that was put back leaves these in the future.
      state.connectedSince &&= Math.min(state.connectedSince, at);
      if (state.lastEventAt > at) state.lastEventAt = 0;
      state.lastConfirmedAt = state.lastEventAt;
    }
    if (last && (at < last.at || elapsedMs - last.elapsedMs > FROZEN_AFTER_MS)) {
      this.#runningSince = at;
      this.#storeFailedAt.clear();
      this.#backAt.clear();
      for (const shardId of this.#shards.ids) this.emit('recovered', shardId);
    }
  }

  /** Asks for a heartbeat to be acknowledged, so that a deadline on a quiet shard need not wait for the next one. */
  async confirmConnection(guildId: string, at: number): Promise<void> {
    const isConnected = this.uptimeOf(guildId).connectedSince !== undefined;
    if (isConnected && this.lastConfirmedAt(guildId) < at) await this.#heartbeats.send(this.shardOf(guildId));
  }

  #watch(gateway: Gateway): void {
    // Down from the disconnect on, as the events that were missed come before the session is called resumed.
    const onDown = (shardId: number, isReached: boolean): void => {
      Object.assign(this.#stateOf(shardId), { connectedSince: undefined, isReached });
    };
    // discord.js hides the names of these events behind an enum of its own.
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
