import { DiscordAPIError, type REST, Routes } from 'discord.js';
import type { Monitor } from '../../discord/monitor.ts';
import type { Registration } from '../../discord/rest/registration.ts';
import type { RestGuard } from '../../discord/rest/rest-guard.ts';
import type { Timers } from '../../discord/timers.ts';

const CHECK_EVERY_MS = 5000;
/** These count checks. A shard that resumes is back before the first warning, which repeats every five minutes. */
const FIRST_COMPLAINT = 2;
const COMPLAIN_EVERY = 60;
/** The number of checks between two comparisons of the commands. A failed registration is retried sooner. */
const COMMANDS_EVERY = 180;

export interface Watched {
  readonly rest: REST;
  readonly guard: RestGuard;
  readonly registration: Registration;
  readonly monitor: Monitor;
  readonly timers: Timers;
  /** The shards that cannot reach the gateway. One that waits for its turn to log in has reached it. */
  readonly unreachedShards: () => number[];
  readonly onTokenRefused: (error: DiscordAPIError) => void;
}

/** Logs why the bot cannot work, when it cannot, and tries to get it working again. */
export class Watchdog {
  readonly #watched: Watched;
  #stopChecking: (() => void) | undefined;
  #checksWithoutGateway = 0;
  #checksUntilCommands = 0;
  #failedRegistrations = 0;
  #refusedProbes = 0;
  #hasRegistered = false;

  constructor(watched: Watched) {
    this.#watched = watched;
  }

  /** Whether Discord accepts the bot's requests and has its commands. */
  get isHealthy(): boolean {
    const { guard, registration } = this.#watched;
    return !guard.isBlockedOrLimited && !guard.isTokenRejected && !registration.isMissing;
  }

  async start(): Promise<void> {
    // A check that hangs on a request must not hold up the next.
    this.#stopChecking = this.#watched.timers.repeat(CHECK_EVERY_MS, async () => void this.check());
    await this.check();
  }

  stop(): void {
    this.#stopChecking?.();
  }

  async check(): Promise<void> {
    this.#checkGateway();
    if (this.#watched.guard.needsProbe) await this.#probe();
    if (--this.#checksUntilCommands <= 0) await this.#checkCommands();
  }

  /** discord.js retries a failed connection for ever, and says nothing. */
  #checkGateway(): void {
    const { unreachedShards, monitor } = this.#watched;
    const shards = unreachedShards();
    const hadComplained = this.#checksWithoutGateway > FIRST_COMPLAINT;
    if (shards.length === 0) {
      if (hadComplained) monitor.info('The gateway is reached again');
      this.#checksWithoutGateway = 0;
    } else if (this.#checksWithoutGateway++ % COMPLAIN_EVERY === FIRST_COMPLAINT) {
      const advice = 'Still trying. Check that the network, and any firewall or proxy, lets WebSockets through';
      monitor.warn(`Discord's gateway cannot be reached. ${advice}`, undefined, { shards });
    }
  }

  /**
   * Tests whether Discord accepts requests again. One 401 may be a glitch, but two more mean that the token was reset.
   */
  async #probe(): Promise<void> {
    const { rest, monitor, onTokenRefused } = this.#watched;
    try {
      await rest.get(Routes.currentApplication());
      this.#refusedProbes = 0;
      monitor.info('Discord takes requests again');
    } catch (error) {
      if (!(error instanceof DiscordAPIError && error.status === 401)) return;
      if (++this.#refusedProbes > 1) onTokenRefused(error);
    }
  }

  async #checkCommands(): Promise<void> {
    const { registration, monitor } = this.#watched;
    this.#checksUntilCommands = COMMANDS_EVERY;
    try {
      const isUpToDate = await registration.isUpToDate().catch(() => false);
      // After the first time, register only if the commands are gone. Two running versions would overwrite each
      // other's.
      if (!isUpToDate && (!this.#hasRegistered || registration.isMissing)) {
        await registration.register();
        monitor.info('Registered the commands');
      }
      this.#hasRegistered = true;
      this.#failedRegistrations = 0;
    } catch (error) {
      const effect = registration.isMissing
        ? 'Discord has none of them, so nobody can play'
        : 'Any older ones still work';
      monitor.warn(`The commands could not be registered, which is tried again later. ${effect}`, error);
      this.#checksUntilCommands = Math.min(2 ** this.#failedRegistrations++, COMMANDS_EVERY);
    }
  }
}
