import { metricLabelOf } from '../rest/post.ts';
// Players can guess faster than Discord lets a bot post in one channel, and any post can fail. A channel queue sends
// one message at a time and merges waiting answers and notices into it, so that the bot keeps up within the rate
// limits. It retries without posting twice, and records failures so that games do not time out during an outage.

import { randomBytes } from 'node:crypto';
import { type DiscordAPIError, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { ChannelAddress } from '../../steps/scope.ts';
import { LONG_WAIT_MS } from '../rest/rest-guard.ts';
import { Backlog } from './backlog.ts';
import type { OutboxDependencies } from './dependencies.ts';
import { FollowUps } from './follow-ups.ts';
import { type MessageBody, merge } from './merge.ts';
import type { Outgoing } from './outgoing.ts';

const BACK_OFF_MS = 60_000;
/** A failure is remembered for longer than a duel waits for its channel to work again. */
const FAILURE_MEMORY_MS = 15 * 60_000;
const LONGEST_RETRY_MS = 5000;

interface Message {
  readonly parts: readonly Outgoing[];
  /** The id of the member whom each part answers. */
  readonly members: (string | undefined)[];
  readonly body: MessageBody;
  readonly nonce: string;
}

export class ChannelQueue {
  readonly backlog = new Backlog();
  readonly followUps: FollowUps;
  /** Whether the channel has had a failure with no successful post after it. */
  isFailing = false;
  readonly #channel: ChannelAddress;
  readonly #deps: OutboxDependencies;
  #readyAt = 0;
  #backsOffUntil = 0;
  #failedAt = 0;
  #lastMembers: (string | undefined)[] = [];
  /** A message that may have been posted. Discord ignores a repeated nonce, so a retry must not add new lines. */
  #unconfirmed: { message: Message; attempts: number } | undefined;

  constructor({ guildId, channelId }: ChannelAddress, deps: OutboxDependencies) {
    this.#channel = { guildId, channelId };
    this.#deps = deps;
    this.followUps = new FollowUps(deps);
  }

  get isBackingOff(): boolean {
    const leftMs = this.#backsOffUntil - this.#deps.now();
    // A longer wait means that the clock was set back, so it is ignored.
    return leftMs > 0 && leftMs <= BACK_OFF_MS;
  }

  get canDeliver(): boolean {
    const { closing, isPermitted } = this.#deps;
    return this.backlog.size > 0 && !closing.aborted && !this.isBackingOff && isPermitted(this.#channel.channelId);
  }

  /** When the bot was last unable to answer here, or 0. */
  get failedAt(): number {
    return Math.min(this.#deps.now(), Math.max(this.#failedAt, this.#backsOffUntil));
  }

  /** Whether deleting this queue would lose anything. */
  get holdsState(): boolean {
    const hasFailedLately = this.failedAt > this.#deps.now() - FAILURE_MEMORY_MS;
    return (
      this.backlog.size > 0 ||
      hasFailedLately ||
      this.followUps.token !== undefined ||
      this.#readyAt > this.#deps.timers.elapsedMs()
    );
  }

  noteFailure(): void {
    this.isFailing = true;
    this.#failedAt = this.#deps.now();
    this.#deps.onFailure(this.#channel);
  }

  dropUnwanted(): void {
    if (!this.#unconfirmed?.message.parts.some((part) => part.isWanted())) this.#unconfirmed = undefined;
    for (let left = this.backlog.dropUnwanted(); left > 0; left--) this.#deps.monitor.count('dropped', 'outdated');
  }

  /** Waits for the rate limits before it builds the message, so that parts which arrive meanwhile are included. */
  async attemptNext(): Promise<void> {
    const { global, timers, closing } = this.#deps;
    await timers.sleepUntil(this.#readyAt, closing);
    const token = this.#followUpToken();
    await timers.sleepUntil(token ? this.followUps.limiter.book() : global.book(), closing);
    this.dropUnwanted();
    if (!this.canDeliver) return;
    const message = this.#unconfirmed?.message ?? messageOf(this.backlog.next());
    if (!token) await this.#postMessage(message);
    else if (await this.followUps.send(token, message.body)) this.#onPosted(message);
  }

  /** Returns a token only if a follow-up could go sooner. A channel message is safer to retry, as it has a nonce. */
  #followUpToken(): string | undefined {
    if (this.#unconfirmed) return undefined;
    const isSooner =
      Math.max(this.#deps.timers.elapsedMs(), this.followUps.limiter.readyAt) < this.#deps.global.readyAt;
    return isSooner ? this.followUps.token : undefined;
  }

  async #postMessage(message: Message): Promise<void> {
    const { post, global, monitor, timers } = this.#deps;
    const body = { ...message.body, nonce: message.nonce, enforce_nonce: true };
    const result = await post(Routes.channelMessages(this.#channel.channelId), { body });
    monitor.count('posts', metricLabelOf(result));
    switch (result.kind) {
      case 'accepted':
        this.#readyAt = timers.elapsedMs() + this.#pauseAfter(message, result.remaining, result.resetMs);
        return this.#onPosted(message);
      case 'limited':
        if (result.isGlobal) global.pause(result.waitMs);
        else this.#readyAt = timers.elapsedMs() + result.waitMs;
        if (result.waitMs > LONG_WAIT_MS) this.noteFailure();
        return;
      case 'unsure': {
        monitor.warn('Discord did not take a message, which will be sent again', result.error);
        const attempts = this.#unconfirmed?.attempts ?? 0;
        this.#unconfirmed = { message, attempts: attempts + 1 };
        this.#readyAt = timers.elapsedMs() + Math.min(100 * 2 ** attempts, LONGEST_RETRY_MS);
        return this.noteFailure();
      }
      case 'refused':
        return this.#onRefused(message, result.error);
    }
  }

  #onPosted({ parts }: Message): void {
    if (this.isFailing) this.#failedAt = this.#deps.now();
    this.isFailing = false;
    this.#unconfirmed = undefined;
    this.backlog.finish(parts, 'posted');
  }

  #onRefused({ parts }: Message, error: DiscordAPIError): void {
    const { monitor, now, onChannelGone } = this.#deps;
    monitor.warn('Discord refused a message', error, { channelId: this.#channel.channelId });
    if (error.status === 400) {
      monitor.count('dropped', 'undeliverable');
      this.#unconfirmed = undefined;
      this.backlog.reject(parts);
      return;
    }
    // Nothing is posted here for a while, because Discord blocks an IP address that sends many refused requests.
    this.#backsOffUntil = now() + BACK_OFF_MS;
    if (error.code === RESTJSONErrorCodes.UnknownChannel) onChannelGone(this.#channel);
    else this.noteFailure();
  }

  /** One player may use up the channel's rate limit at once. With several, posts are spaced out to keep waits short. */
  #pauseAfter({ members }: Message, remaining: number, resetMs: number): number {
    const isCrowded = new Set([...this.#lastMembers, ...members]).size > 1;
    this.#lastMembers = members;
    return isCrowded || remaining === 0 ? resetMs / (remaining + 1) : 0;
  }
}

function messageOf(parts: readonly Outgoing[]): Message {
  const views = parts.map((part) => part.view());
  return { parts, members: views.map(({ to }) => to), body: merge(views), nonce: randomBytes(12).toString('hex') };
}
