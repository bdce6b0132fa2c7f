import { Routes } from 'discord.js';
import { metricLabelOf } from '../rest/post.ts';
import type { OutboxDependencies } from './dependencies.ts';
import type { MessageBody } from './merge.ts';
import { RateLimiter } from './rate-limiter.ts';

/** Discord honours an interaction's token for 15 minutes. */
const TOKEN_LIFE_MS = 14 * 60_000;

/** Discord reportedly allows 30 follow-ups a minute in a channel. No response header states this limit. */
const FOLLOW_UPS_PER_MINUTE = 25;

const ECHO_WAIT_MS = 1000;

/** Posts in a channel through follow-ups to its last start command, which are exempt from the global rate limit. */
export class FollowUps {
  readonly limiter: RateLimiter;
  readonly #deps: OutboxDependencies;
  #webhook: { token: string; expiresAt: number } | undefined;
  /** The content of the last follow-up, until the gateway delivers that message back to the bot. */
  #awaitedEcho: string | undefined;

  constructor(deps: OutboxDependencies) {
    this.#deps = deps;
    this.limiter = new RateLimiter(FOLLOW_UPS_PER_MINUTE, 60_000, deps.timers);
  }

  get token(): string | undefined {
    return this.#webhook && this.#webhook.expiresAt > this.#deps.now() ? this.#webhook.token : undefined;
  }

  offer(token: string): void {
    this.#webhook = { token, expiresAt: this.#deps.now() + TOKEN_LIFE_MS };
  }

  onOwnMessage(content: string): void {
    if (content === this.#awaitedEcho) this.#awaitedEcho = undefined;
  }

  /** Resolves to whether it was posted. */
  async send(token: string, body: MessageBody): Promise<boolean> {
    const { post, applicationId, monitor, timers } = this.#deps;
    this.#awaitedEcho = body.content;
    const result = await post(Routes.webhook(applicationId, token), { body });
    monitor.count('posts', metricLabelOf(result));
    switch (result.kind) {
      case 'accepted':
        if (result.remaining === 0) this.limiter.pause(result.resetMs);
        return true;
      case 'limited':
        this.limiter.pause(result.waitMs);
        return false;
      case 'refused':
        this.#webhook = undefined;
        return false;
      case 'unsure':
        // A follow-up has no nonce, so a retry could post it twice. If it was posted, the gateway will deliver it.
        this.#webhook = undefined;
        await timers.sleepUntil(timers.elapsedMs() + ECHO_WAIT_MS);
        return this.#awaitedEcho === undefined;
    }
  }
}
