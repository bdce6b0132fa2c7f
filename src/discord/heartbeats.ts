import { EventEmitter, once } from 'node:events';
import { GatewayOpcodes } from 'discord.js';
import type { Gateway } from './client.ts';

/** Discord allows 120 sends a minute on a connection. */
const SEND_EVERY_MS = 1000;

interface Beats {
  /** When each of ours that has no acknowledgement yet was sent, oldest first. */
  readonly unanswered: number[];
  lastSentAt: number;
  waiting?: Promise<void>;
  answeredUpTo: number;
  /** When discord.js sent the last of its own that was acknowledged, or -1. */
  regularAt: number;
}

/** Sends heartbeats besides the regular ones. Acknowledgements all look alike, so they are matched in order. */
export class Heartbeats {
  readonly #gateway: Promise<Gateway>;
  readonly #now: () => number;
  /** By shard, for its present socket. */
  readonly #beats = new Map<number, Beats>();
  readonly #acknowledgements = new EventEmitter();

  constructor(gateway: Promise<Gateway>, now: () => number) {
    this.#gateway = gateway;
    this.#now = now;
    void gateway.then((opened) => {
      const events = opened as unknown as EventEmitter;
      events.on('closed', ({ shardId }) => this.#beats.delete(shardId));
      events.on('heartbeat', ({ shardId, heartbeatAt }) => this.#onAcknowledged(shardId, heartbeatAt));
    });
  }

  /** When the last one that Discord has acknowledged was sent. A time to come is that of a clock that was wrong. */
  answeredUpTo(shardId: number): number {
    const { answeredUpTo } = this.#beatsOf(shardId);
    return answeredUpTo <= this.#now() ? answeredUpTo : 0;
  }

  /** Resolves at the next acknowledgement, or after a second. Callers within that second share one heartbeat. */
  async send(shardId: number): Promise<void> {
    const beats = this.#beatsOf(shardId);
    if (Math.abs(this.#now() - beats.lastSentAt) >= SEND_EVERY_MS) {
      beats.lastSentAt = this.#now();
      beats.unanswered.push(beats.lastSentAt);
      beats.waiting = this.#sendAndWait(shardId);
    }
    await beats.waiting;
  }

  async #sendAndWait(shardId: number): Promise<void> {
    const gateway = await this.#gateway;
    const acknowledged = once(this.#acknowledgements, String(shardId), { signal: AbortSignal.timeout(SEND_EVERY_MS) });
    const sequence = (await gateway.options.retrieveSessionInfo(shardId))?.sequence ?? null;
    await Promise.allSettled([acknowledged, gateway.send(shardId, { op: GatewayOpcodes.Heartbeat, d: sequence })]);
  }

  /** If it is ours after all, the next is taken for ours instead, which proves no more than this one did. */
  #onAcknowledged(shardId: number, regularAt: number): void {
    const beats = this.#beatsOf(shardId);
    if (regularAt === beats.regularAt) beats.answeredUpTo = beats.unanswered.shift() ?? beats.answeredUpTo;
    beats.regularAt = regularAt;
    this.#acknowledgements.emit(String(shardId));
  }

  #beatsOf(shardId: number): Beats {
    const beats = this.#beats.get(shardId) ?? { unanswered: [], lastSentAt: 0, answeredUpTo: 0, regularAt: -1 };
    this.#beats.set(shardId, beats);
    return beats;
  }
}
