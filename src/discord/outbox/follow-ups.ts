import { Routes } from 'discord.js';
import { Allowance } from './allowance.ts';
import type { MessageBody } from './merge.ts';
import type { OutboxSetting } from './setting.ts';

/** Discord honours an interaction's token for 15 minutes. */
const TOKEN_LIFE_MS = 14 * 60_000;

/** No header tells a channel's limit on follow-ups, which is reported to be 30 a minute. */
const FOLLOW_UPS_PER_MINUTE = 25;

const ECHO_WAIT_MS = 1000;

/** A channel's second way out: follow-ups to its last start command, which Discord exempts from the global limit. */
export class FollowUps {
  readonly allowance: Allowance;
  readonly #setting: OutboxSetting;
  #webhook: { token: string; expiresAt: number } | undefined;
  /** The content of a follow-up that the gateway has not yet shown. */
  #awaitedEcho: string | undefined;

  constructor(setting: OutboxSetting) {
    this.#setting = setting;
    this.allowance = new Allowance(FOLLOW_UPS_PER_MINUTE, 60_000, setting.timers);
  }

  get token(): string | undefined {
    return this.#webhook && this.#webhook.expiresAt > this.#setting.now() ? this.#webhook.token : undefined;
  }

  offer(token: string): void {
    this.#webhook = { token, expiresAt: this.#setting.now() + TOKEN_LIFE_MS };
  }

  hearEcho(content: string): void {
    if (content === this.#awaitedEcho) this.#awaitedEcho = undefined;
  }

  /** Resolves to whether it was posted. */
  async send(token: string, body: MessageBody): Promise<boolean> {
    const { post, applicationId, monitor, timers } = this.#setting;
    this.#awaitedEcho = body.content;
    const result = await post(Routes.webhook(applicationId, token), { body });
    monitor.count('posts', result.kind);
    switch (result.kind) {
      case 'posted':
        if (result.remaining === 0) this.allowance.pause(result.resetMs);
        return true;
      case 'limited':
        this.allowance.pause(result.waitMs);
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
