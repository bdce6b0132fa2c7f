import { EventEmitter, once } from 'node:events';
import { GatewayOpcodes } from 'discord.js';
import type { Timers } from '../timers.ts';
import type { Gateway } from './client.ts';

/** Discord allows 120 sends a minute on a connection. */
const SEND_EVERY_MS = 1000;

/** Sends extra heartbeats on demand, to confirm that a shard's connection works. */
export class Heartbeats {
  readonly #gateway: Promise<Gateway>;
  readonly #now: () => number;
  readonly #timers: Timers;
  /** The last extra heartbeat on each shard's current socket, by shard id. */
  readonly #latest = new Map<number, { sentAt: number; done: Promise<void> }>();
  readonly #acknowledgements = new EventEmitter();

  constructor(gateway: Promise<Gateway>, now: () => number, timers: Timers) {
    this.#timers = timers;
    this.#gateway = gateway;
    this.#now = now;
    void gateway.then((opened) => {
      const events = opened as unknown as EventEmitter;
      events.on('closed', ({ shardId }) => this.#latest.delete(shardId));
      events.on('heartbeat', ({ shardId }) => this.#acknowledgements.emit(String(shardId)));
    });
  }

  /** Resolves at the next acknowledgement, or after a second. Callers within that second share one heartbeat. */
  send(shardId: number): Promise<void> {
    const latest = this.#latest.get(shardId);
    if (latest && Math.abs(this.#now() - latest.sentAt) < SEND_EVERY_MS) return latest.done;
    const done = this.#sendAndWait(shardId);
    this.#latest.set(shardId, { sentAt: this.#now(), done });
    return done;
  }

  async #sendAndWait(shardId: number): Promise<void> {
    const gateway = await this.#gateway;
    const acknowledged = once(this.#acknowledgements, String(shardId), { signal: this.#timers.timeout(SEND_EVERY_MS) });
    const sequence = (await gateway.options.retrieveSessionInfo(shardId))?.sequence ?? null;
    await Promise.allSettled([acknowledged, gateway.send(shardId, { op: GatewayOpcodes.Heartbeat, d: sequence })]);
  }
}
