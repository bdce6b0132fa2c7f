import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Monitor } from '../monitor.ts';
import { Allowance } from './allowance.ts';
import { Backlog, type MergedMessage } from './backlog.ts';
import type { Post } from './post.ts';

const MUTE_MS = 60_000;
/** Discord honours an interaction's token for 15 minutes. */
const TOKEN_LIFE_MS = 14 * 60_000;
/** No header tells a channel's limit on follow-ups, which is reported to be 30 a minute. */
const FOLLOW_UPS_PER_MINUTE = 25;
/** With the pauses between them these take about two minutes, which is within the life of a nonce. */
const MAX_ATTEMPTS = 30;
const ECHO_WAIT_MS = 1000;

export interface LaneSetting {
  readonly applicationId: string;
  readonly post: Post;
  /** This process's share of the bot's limit on requests. */
  readonly global: Allowance;
  readonly now: () => number;
  readonly monitor: Monitor;
  readonly isPermitted: (channelId: string) => boolean;
  readonly onChannelGone: (channelId: string) => void;
}

/** Delivers one channel's answers, one message at a time. */
export class Lane {
  readonly backlog = new Backlog();
  readonly #channelId: string;
  readonly #setting: LaneSetting;
  readonly #followUps = new Allowance(FOLLOW_UPS_PER_MINUTE, 60_000);
  #webhook: { token: string; expiresAt: number } | undefined;
  #readyAt = 0;
  #mutedUntil = 0;
  #lastMembers: MergedMessage['members'] = new Set();
  /** The content of a follow-up that the gateway has not yet shown. */
  #awaitedEcho: string | undefined;

  constructor(channelId: string, setting: LaneSetting) {
    this.#channelId = channelId;
    this.#setting = setting;
  }

  get isMuted(): boolean {
    return this.#mutedUntil > this.#setting.now();
  }

  /** Whether forgetting this lane would lose anything. */
  get holdsState(): boolean {
    return this.isMuted || this.#token !== undefined || this.#readyAt > performance.now();
  }

  offerFollowUps(token: string): void {
    this.#webhook = { token, expiresAt: this.#setting.now() + TOKEN_LIFE_MS };
  }

  hearEcho(content: string): void {
    if (content === this.#awaitedEcho) this.#awaitedEcho = undefined;
  }

  /** Waits for its turn to post, and only then merges, so that the message holds all that came meanwhile. */
  async deliverNext(): Promise<void> {
    const nonce = randomBytes(12).toString('hex');
    let message: MergedMessage | undefined;
    let mayBePosted = false;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const route = await this.#awaitRoute(mayBePosted);
      message ??= this.backlog.take();
      if (!route) break;
      const fate = route === 'channel' ? await this.#postMessage(message, nonce) : await this.#followUp(message, route);
      if (fate === 'posted') return;
      if (fate === 'hopeless') break;
      if (fate === 'unsure') {
        mayBePosted = true;
        await sleep(Math.min(100 * 2 ** attempt, 5000));
      }
    }
    this.#setting.monitor.count('dropped', 'undeliverable');
  }

  get #token(): string | undefined {
    return this.#webhook && this.#webhook.expiresAt > this.#setting.now() ? this.#webhook.token : undefined;
  }

  /** A channel message is preferred: only it has a nonce, which makes a retry safe. */
  async #awaitRoute(needsNonce: boolean): Promise<'channel' | { token: string } | undefined> {
    const { global, isPermitted } = this.#setting;
    const isOpen = !this.isMuted && isPermitted(this.#channelId);
    if (isOpen) await sleepUntil(this.#readyAt);
    const token = needsNonce ? undefined : this.#token;
    if (token && (!isOpen || global.readyAt > Math.max(performance.now(), this.#followUps.readyAt))) {
      await sleepUntil(this.#followUps.book());
      return { token };
    }
    if (!isOpen) return undefined;
    await sleepUntil(global.book());
    return 'channel';
  }

  async #postMessage(message: MergedMessage, nonce: string): Promise<'posted' | 'again' | 'unsure' | 'hopeless'> {
    const { post, global, monitor, now, onChannelGone } = this.#setting;
    const channelId = this.#channelId;
    const result = await post(Routes.channelMessages(channelId), { ...bodyOf(message), nonce, enforce_nonce: true });
    monitor.count('posts', result.kind);
    switch (result.kind) {
      case 'posted':
        this.#readyAt = performance.now() + this.#pauseAfter(message, result.remaining, result.resetMs);
        return 'posted';
      case 'limited':
        if (result.isGlobal) global.pause(result.waitMs);
        else this.#readyAt = performance.now() + result.waitMs;
        return 'again';
      case 'unsure':
        monitor.trouble('Discord did not take a message, which will be sent again', result.error);
        return 'unsure';
      case 'refused':
        monitor.trouble('Discord refused a message', result.error, { channelId });
        if (result.error.status === 400) return 'hopeless';
        // Discord blocks an address that keeps drawing such refusals.
        this.#mutedUntil = now() + MUTE_MS;
        if (result.error.code !== RESTJSONErrorCodes.UnknownChannel) return 'again';
        onChannelGone(channelId);
        return 'hopeless';
    }
  }

  /** A lone player may use up the channel's limit at once. For a crowd it is spread out, so no wait is long. */
  #pauseAfter({ members }: MergedMessage, remaining: number, resetMs: number): number {
    const isCrowded = new Set([...this.#lastMembers, ...members]).size > 1;
    this.#lastMembers = members;
    return isCrowded || remaining === 0 ? resetMs / (remaining + 1) : 0;
  }

  async #followUp(message: MergedMessage, { token }: { token: string }): Promise<'posted' | 'again'> {
    const { post, applicationId, monitor } = this.#setting;
    this.#awaitedEcho = message.content;
    const result = await post(Routes.webhook(applicationId, token), bodyOf(message));
    monitor.count('posts', result.kind);
    switch (result.kind) {
      case 'posted':
        if (result.remaining === 0) this.#followUps.pause(result.resetMs);
        return 'posted';
      case 'limited':
        this.#followUps.pause(result.waitMs);
        return 'again';
      case 'refused':
        this.#webhook = undefined;
        return 'again';
      case 'unsure':
        // A follow-up has no nonce, but if it was posted the gateway shows it to us like any message.
        this.#webhook = undefined;
        await sleep(ECHO_WAIT_MS);
        return this.#awaitedEcho === undefined ? 'posted' : 'again';
    }
  }
}

const bodyOf = ({ content, components }: MergedMessage): object => ({
  content,
  components,
  allowed_mentions: { parse: [] },
});

async function sleepUntil(time: number): Promise<void> {
  const ms = time - performance.now();
  if (ms > 0) await sleep(ms);
}
