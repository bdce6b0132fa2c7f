import { Routes } from 'discord.js';
import type { OutboxDependencies } from './dependencies.ts';
import type { MessageBody } from './merge.ts';
import { RateLimiter } from './rate-limiter.ts';

/** Discord honours an interaction's token for 15 minutes. */
const TOKEN_LIFE_MS = 14 * 60_000;

/** No header tells a channel's limit on follow-ups, which is reported to be 30 a minute. */
const FOLLOW_UPS_PER_MINUTE = 25;

const ECHO_WAIT_MS = 1000;

/** A channel's second way out: follow-ups to its last start command, which Discord exempts from the global limit. */
export class FollowUps {
  readonly limiter: RateLimiter;
  readonly #deps: OutboxDependencies;
  #webhook: { token: string; expiresAt: number } | undefined;
  /** The content of a follow-up that the gateway has not yet shown. */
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
    monitor.count('posts', result.kind);
    switch (result.kind) {
      case 'posted':
        if (result.remaining === 0) this.limiter.pause(result.resetMs);
        return true;
      case 'limited':
        this.limiter.pause(result.waitMs);
        return false;
      case 'refused':
        this.#webhook = undefined;
        return false;
      case 'unsure':
        // A follow-up has no nonce, but if it was posted the gateway shows it to us like any message.
        this.#webhook = undefined;
        await timers.sleepUntil(timers.elapsedMs() + ECHO_WAIT_MS);
        return this.#awaitedEcho === undefined;
    }
  }
}
