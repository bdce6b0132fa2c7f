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

/** How long to wait before a login is free, or 0 if one is free now. */
export function waitBeforeLogin({ remaining, reset_after: resetMs }: APIGatewaySessionStartLimit): number {
  const spare = Math.max(0, remaining - ALWAYS_KEPT_BACK);
  return spare > Math.floor(resetMs / MS_PER_LOGIN) ? 0 : resetMs - spare * MS_PER_LOGIN + MARGIN_MS;
}

export class Logins {
  readonly #rest: REST;
  readonly #timers: Timers;
  readonly #monitor: Monitor;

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
  }

  /**
   * Makes the throttler that discord.js asks before each login. It throws only on an abort, because discord.js logs in
   * anyway after any other error.
   */
  throttler(maxConcurrency: number): IIdentifyThrottler {
    const spacing = new SimpleIdentifyThrottler(maxConcurrency);
    return {
      waitForIdentify: async (shardId, signal) => {
        do {
          await spacing.waitForIdentify(shardId, signal);
        } while ((await this.#waitIfNeeded(signal)) && !signal.aborted);
        signal.throwIfAborted();
      },
    };
  }

  /** Resolves to whether it had to wait, in which case the limit must be read again. */
  async #waitIfNeeded(signal: AbortSignal, onError?: (error: unknown) => void): Promise<boolean> {
    let waitMs = RETRY_MS;
    try {
      const { session_start_limit: limit } = (await this.#rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
      if (!Number.isFinite(limit.remaining + limit.reset_after)) throw new Error('its answer had no figures');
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
