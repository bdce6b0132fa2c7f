import { EventEmitter, once } from 'node:events';
import { type Client, Events, GatewayOpcodes } from 'discord.js';
import type { Uptime } from '../steps/scope.ts';
import { type Gateway, type Shards, shardOf } from './client.ts';
import type { Timers } from './timers.ts';

/** Discord allows 120 sends a minute on a connection. */
const PROBE_EVERY_MS = 1000;
/** Ticks are a fraction of this apart, unless the process was frozen. */
const FROZEN_AFTER_MS = 5000;

interface ShardState {
  /** Whether its servers have ever arrived. Until then each would look as if it had removed the bot. */
  hasBeenReady: boolean;
  /** Whether the gateway has greeted the present socket. */
  isReached: boolean;
  connectedSince: number | undefined;
  heardAt: number;
  provenAt: number;
  probedAt: number;
}

/** Knows since when the bot has been able to hear each server, and when that was last proved. */
export class Connection extends EventEmitter<{ recovered: [shardId: number]; storeFailed: [guildId: string] }> {
  readonly #shards: Shards;
  readonly #now: () => number;
  readonly #timers: Timers;
  readonly #states = new Map<number, ShardState>();
  readonly #storeFailedAt = new Map<string, number>();
  readonly #acknowledgements = new EventEmitter();
  #gateway: Gateway | undefined;
  #runningSince: number;
  #lastTick: { at: number; elapsedMs: number } | undefined;

  constructor(client: Client, gateway: Promise<Gateway>, shards: Shards, now: () => number, timers: Timers) {
    super();
    this.#timers = timers;
    this.#shards = shards;
    this.#now = now;
    this.#runningSince = now();
    client.on(Events.Raw, (_event: unknown, shardId: number) => {
      this.#stateOf(shardId).heardAt = now();
    });
    client.on(Events.ShardReady, (shardId) => this.#onUp(shardId));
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

  uptimeOf(guildId: string): Pick<Uptime, 'runningSince' | 'connectedSince' | 'provenAt'> {
    const { connectedSince, provenAt } = this.#stateOf(this.shardOf(guildId));
    const runningSince = Math.max(this.#runningSince, this.#storeFailedAt.get(guildId) ?? 0);
    return { runningSince, connectedSince, provenAt };
  }

  noteStoreFailure(guildId: string): void {
    this.#storeFailedAt.set(guildId, this.#now());
    this.emit('storeFailed', guildId);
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
      if (state.heardAt > at) state.heardAt = 0;
      if (state.probedAt > at) state.probedAt = 0;
      state.provenAt = state.heardAt;
    }
    if (last && (at < last.at || elapsedMs - last.elapsedMs > FROZEN_AFTER_MS)) {
      this.#runningSince = at;
      this.#storeFailedAt.clear();
      for (const shardId of this.#shards.ids) this.emit('recovered', shardId);
    }
  }

  /** Asks for a heartbeat to be acknowledged, so that a deadline on a quiet shard need not wait for the next one. */
  async prove(guildId: string, at: number): Promise<void> {
    const shardId = this.shardOf(guildId);
    const state = this.#stateOf(shardId);
    const isProbing = this.#now() - state.probedAt < PROBE_EVERY_MS;
    if (state.connectedSince === undefined || state.provenAt >= at || isProbing) return;
    state.probedAt = this.#now();
    const acknowledged = once(this.#acknowledgements, String(shardId), { signal: AbortSignal.timeout(PROBE_EVERY_MS) });
    const sequence = (await this.#gateway?.options.retrieveSessionInfo(shardId))?.sequence ?? null;
    const sent = this.#gateway?.send(shardId, { op: GatewayOpcodes.Heartbeat, d: sequence });
    await Promise.allSettled([acknowledged, sent]);
  }

  #watch(gateway: Gateway): void {
    this.#gateway = gateway;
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
      state.provenAt = state.heardAt = this.#now();
      this.#acknowledgements.emit(String(shardId));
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
        heardAt: 0,
        provenAt: 0,
        probedAt: 0,
      };
      this.#states.set(shardId, state);
    }
    return state;
  }
}
