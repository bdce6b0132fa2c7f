// Discord resets a bot's token after 1,000 logins in a day, and discord.js does not count its own reconnections. The
// bot therefore asks Discord how many are left before each login, and keeps some back. It stores nothing, so a restart
// neither shortens nor lengthens a wait.

import {
  type APIGatewayBotInfo,
  type APIGatewaySessionStartLimit,
  DiscordAPIError,
  type IIdentifyThrottler,
  type REST,
  Routes,
  SimpleIdentifyThrottler,
} from 'discord.js';
import { formatDuration, type Monitor } from '../monitor.ts';
import type { Timers } from '../timers.ts';

const ALWAYS_KEPT_BACK = 10;
/** One more login is kept back for each such span until the reset, so that a crash loop gets one login per span. */
const MS_PER_LOGIN = 180_000;
const MARGIN_MS = 1000;
const RETRY_MS = 10_000;
/** The first login relies on the answer that was read at the start, unless that is older than this. */
const FRESH_FOR_MS = 60_000;

/** How long to wait before a login is free, or 0 if one is free now. */
export function waitBeforeLogin({ remaining, reset_after: resetMs }: APIGatewaySessionStartLimit): number {
  const spare = Math.max(0, remaining - ALWAYS_KEPT_BACK);
  return spare > Math.floor(resetMs / MS_PER_LOGIN) ? 0 : resetMs - spare * MS_PER_LOGIN + MARGIN_MS;
}

export class Logins {
  readonly #rest: REST;
  readonly #timers: Timers;
  readonly #monitor: Monitor;
  #answer: APIGatewayBotInfo | undefined;
  #firstLoginFreeUntil = 0;

  constructor(rest: REST, timers: Timers, monitor: Monitor) {
    this.#rest = rest;
    this.#timers = timers;
    this.#monitor = monitor;
  }

  /** Resolves once a login is free. It rejects if Discord refuses the token, as the watchdog is not yet running. */
  async waitAtStart(signal: AbortSignal): Promise<void> {
    const onError = (error: unknown): void => {
      if (error instanceof DiscordAPIError && error.status === 401) throw error;
    };
    while (await this.#waitIfNeeded(signal, onError)) signal.throwIfAborted();
    this.#firstLoginFreeUntil = this.#timers.elapsedMs() + FRESH_FOR_MS;
  }

  /** Discord's latest answer. discord.js is given this, because Discord reportedly allows two calls in five seconds. */
  get gatewayInformation(): APIGatewayBotInfo {
    if (!this.#answer) throw new Error('The limit on logins must be read before the client logs in');
    return this.#answer;
  }

  /**
   * Makes the throttler that discord.js asks before each login. It throws only on an abort, because discord.js logs in
   * anyway after any other error.
   */
  throttler(): IIdentifyThrottler {
    const spacing = new SimpleIdentifyThrottler(this.gatewayInformation.session_start_limit.max_concurrency);
    return {
      waitForIdentify: async (shardId, signal) => {
        do {
          await spacing.waitForIdentify(shardId, signal);
        } while (!this.#takeFirstLogin() && (await this.#waitIfNeeded(signal)) && !signal.aborted);
        signal.throwIfAborted();
      },
    };
  }

  #takeFirstLogin(): boolean {
    const isFree = this.#timers.elapsedMs() < this.#firstLoginFreeUntil;
    this.#firstLoginFreeUntil = 0;
    return isFree;
  }

  /** Resolves to whether it had to wait, in which case the limit must be read again. */
  async #waitIfNeeded(signal: AbortSignal, onError?: (error: unknown) => void): Promise<boolean> {
    let waitMs = RETRY_MS;
    try {
      const answer = (await this.#rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
      const limit = answer.session_start_limit;
      if (!Number.isFinite(limit.remaining + limit.reset_after)) throw new Error('its answer had no figures');
      this.#answer = answer;
      waitMs = waitBeforeLogin(limit);
      if (waitMs === 0) return false;
      const cause =
        'Something is restarting or disconnecting the bot often, and Discord resets the token if none are left';
      this.#monitor.warn(
        `Only ${limit.remaining} of the day's logins remain, so the bot waits ${formatDuration(waitMs)}. ${cause}`,
      );
    } catch (error) {
      onError?.(error);
      this.#monitor.warn(
        `Discord did not say how many logins remain, so the bot waits ${formatDuration(waitMs)}`,
        error,
      );
    }
    await this.#timers.sleepUntil(this.#timers.elapsedMs() + waitMs, signal);
    return true;
  }
}
