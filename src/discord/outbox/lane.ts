import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DiscordAPIError, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { ChannelAddress } from '../../steps/scope.ts';
import type { Monitor } from '../monitor.ts';
import { LONG_WAIT_MS } from '../rest-guard.ts';
import { Allowance, sleepUntil } from './allowance.ts';
import { Backlog } from './backlog.ts';
import { type MessageBody, merge } from './merge.ts';
import type { Outgoing } from './outgoing.ts';
import type { Post } from './post.ts';

const MUTE_MS = 60_000;
/** Discord honours an interaction's token for 15 minutes. */
const TOKEN_LIFE_MS = 14 * 60_000;
/** No header tells a channel's limit on follow-ups, which is reported to be 30 a minute. */
const FOLLOW_UPS_PER_MINUTE = 25;
/** Longer than a duel waits for its channel. */
const FAULT_MEMORY_MS = 15 * 60_000;
const LONGEST_RETRY_MS = 5000;
const ECHO_WAIT_MS = 1000;

export interface LaneSetting {
  readonly applicationId: string;
  readonly post: Post;
  /** This process's share of the bot's limit on requests. */
  readonly global: Allowance;
  readonly now: () => number;
  readonly monitor: Monitor;
  readonly isPermitted: (channelId: string) => boolean;
  readonly onChannelGone: (channel: ChannelAddress) => void;
  readonly onFault: (channel: ChannelAddress) => void;
  /** Aborts when the bot stops. No post starts after that. */
  readonly closing: AbortSignal;
}

interface Message {
  readonly parts: readonly Outgoing[];
  readonly body: MessageBody;
  readonly nonce: string;
}

/** Delivers one channel's backlog, one message at a time. */
export class Lane {
  readonly backlog = new Backlog();
  /** No post has succeeded since the last fault. */
  isFailing = false;
  readonly #channel: ChannelAddress;
  readonly #setting: LaneSetting;
  readonly #followUps = new Allowance(FOLLOW_UPS_PER_MINUTE, 60_000);
  #webhook: { token: string; expiresAt: number } | undefined;
  #readyAt = 0;
  #mutedUntil = 0;
  #failedAt = 0;
  #lastMembers: (string | undefined)[] = [];
  /** A message that may have been posted. It is sent again unchanged, or its nonce would swallow the new lines. */
  #unsure: { message: Message; attempts: number } | undefined;
  /** The content of a follow-up that the gateway has not yet shown. */
  #awaitedEcho: string | undefined;

  constructor({ guildId, channelId }: ChannelAddress, setting: LaneSetting) {
    this.#channel = { guildId, channelId };
    this.#setting = setting;
  }

  get isMuted(): boolean {
    const mutedForMs = this.#mutedUntil - this.#setting.now();
    // Any longer came from a clock that was wrong.
    return mutedForMs > 0 && mutedForMs <= MUTE_MS;
  }

  get canDeliver(): boolean {
    const { closing, isPermitted } = this.#setting;
    return this.backlog.size > 0 && !closing.aborted && !this.isMuted && isPermitted(this.#channel.channelId);
  }

  /** When the bot was last unable to answer here, or 0. */
  get failedAt(): number {
    return Math.min(this.#setting.now(), Math.max(this.#failedAt, this.#mutedUntil));
  }

  /** Whether forgetting this lane would lose anything. */
  get holdsState(): boolean {
    const hasFailedLately = this.failedAt > this.#setting.now() - FAULT_MEMORY_MS;
    return this.backlog.size > 0 || hasFailedLately || this.#token !== undefined || this.#readyAt > performance.now();
  }

  offerFollowUps(token: string): void {
    this.#webhook = { token, expiresAt: this.#setting.now() + TOKEN_LIFE_MS };
  }

  hearEcho(content: string): void {
    if (content === this.#awaitedEcho) this.#awaitedEcho = undefined;
  }

  noteFault(): void {
    this.isFailing = true;
    this.#failedAt = this.#setting.now();
    this.#setting.onFault(this.#channel);
  }

  dropUnwanted(): void {
    if (!this.#unsure?.message.parts.some((part) => part.isWanted())) this.#unsure = undefined;
    for (let left = this.backlog.dropUnwanted(); left > 0; left--) this.#setting.monitor.count('dropped', 'outdated');
  }

  /** Waits for its turn to post, and only then merges, so that the message holds all that came meanwhile. */
  async attemptNext(): Promise<void> {
    const { global, closing } = this.#setting;
    await sleepUntil(this.#readyAt, closing);
    const token = this.#followUpToken();
    await sleepUntil(token ? this.#followUps.book() : global.book(), closing);
    this.dropUnwanted();
    if (!this.canDeliver) return;
    const message = this.#unsure?.message ?? messageOf(this.backlog.next());
    await (token ? this.#followUp(message, token) : this.#postMessage(message));
  }

  get #token(): string | undefined {
    return this.#webhook && this.#webhook.expiresAt > this.#setting.now() ? this.#webhook.token : undefined;
  }

  /** A channel message is preferred: only it has a nonce, which makes a retry safe. */
  #followUpToken(): string | undefined {
    if (this.#unsure) return undefined;
    const isSooner = Math.max(performance.now(), this.#followUps.readyAt) < this.#setting.global.readyAt;
    return isSooner ? this.#token : undefined;
  }

  async #postMessage(message: Message): Promise<void> {
    const { post, global, monitor } = this.#setting;
    const body = { ...message.body, nonce: message.nonce, enforce_nonce: true };
    const result = await post(Routes.channelMessages(this.#channel.channelId), { body });
    monitor.count('posts', result.kind);
    switch (result.kind) {
      case 'posted':
        this.#readyAt = performance.now() + this.#pauseAfter(message, result.remaining, result.resetMs);
        return this.#onPosted(message);
      case 'limited':
        if (result.isGlobal) global.pause(result.waitMs);
        else this.#readyAt = performance.now() + result.waitMs;
        if (result.waitMs > LONG_WAIT_MS) this.noteFault();
        return;
      case 'unsure': {
        monitor.trouble('Discord did not take a message, which will be sent again', result.error);
        const attempts = this.#unsure?.attempts ?? 0;
        this.#unsure = { message, attempts: attempts + 1 };
        this.#readyAt = performance.now() + Math.min(100 * 2 ** attempts, LONGEST_RETRY_MS);
        return this.noteFault();
      }
      case 'refused':
        return this.#onRefused(message, result.error);
    }
  }

  #onPosted({ parts }: Message): void {
    if (this.isFailing) this.#failedAt = this.#setting.now();
    this.isFailing = false;
    this.#unsure = undefined;
    this.backlog.remove(parts);
    for (const part of parts) part.onDone?.('told');
  }

  #onRefused({ parts }: Message, error: DiscordAPIError): void {
    const { monitor, now, onChannelGone } = this.#setting;
    monitor.trouble('Discord refused a message', error, { channelId: this.#channel.channelId });
    if (error.status === 400) {
      monitor.count('dropped', 'undeliverable');
      this.#unsure = undefined;
      this.backlog.reject(parts);
      return;
    }
    // Discord blocks an address that keeps drawing such refusals.
    this.#mutedUntil = now() + MUTE_MS;
    if (error.code === RESTJSONErrorCodes.UnknownChannel) onChannelGone(this.#channel);
    else this.noteFault();
  }

  /** A lone player may use up the channel's limit at once. For a crowd it is spread out, so no wait is long. */
  #pauseAfter({ parts }: Message, remaining: number, resetMs: number): number {
    const members = parts.map(({ view }) => view.to);
    const isCrowded = new Set([...this.#lastMembers, ...members]).size > 1;
    this.#lastMembers = members;
    return isCrowded || remaining === 0 ? resetMs / (remaining + 1) : 0;
  }

  async #followUp(message: Message, token: string): Promise<void> {
    const { post, applicationId, monitor } = this.#setting;
    this.#awaitedEcho = message.body.content;
    const result = await post(Routes.webhook(applicationId, token), { body: message.body });
    monitor.count('posts', result.kind);
    switch (result.kind) {
      case 'posted':
        if (result.remaining === 0) this.#followUps.pause(result.resetMs);
        return this.#onPosted(message);
      case 'limited':
        return this.#followUps.pause(result.waitMs);
      case 'refused':
        this.#webhook = undefined;
        return;
      case 'unsure':
        // A follow-up has no nonce, but if it was posted the gateway shows it to us like any message.
        this.#webhook = undefined;
        await sleep(ECHO_WAIT_MS);
        if (this.#awaitedEcho === undefined) this.#onPosted(message);
    }
  }
}

const messageOf = (parts: readonly Outgoing[]): Message => ({
  parts,
  body: merge(parts.map(({ view }) => view)),
  nonce: randomBytes(12).toString('hex'),
});
