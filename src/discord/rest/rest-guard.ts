import { DefaultRestOptions, DiscordAPIError, type RESTOptions, type ResponseLike } from 'discord.js';
import { formatDuration } from '../monitor.ts';

/** If a block does not say how long it lasts, the pause starts at this length and doubles each time. */
const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 300_000;
/** An ordinary rate limit ends within this time. */
export const LONG_WAIT_MS = 10_000;

export class DiscordBlocked extends Error {
  override readonly name = 'DiscordBlocked';
  readonly code = 'DISCORD_BLOCKED';
  /** When the bot may try again, on the clock of `performance.now()`. */
  readonly until: number;

  private constructor(message: string, waitMs: number) {
    super(message);
    this.until = performance.now() + waitMs;
  }

  static byAddress(status: number, retryAfterMs: number, pauseMs = FIRST_PAUSE_MS): DiscordBlocked {
    const length = retryAfterMs > 0 ? `for ${formatDuration(retryAfterMs)}` : 'and does not say for how long';
    const cause = 'That follows too many refused requests from it, which on a shared host may be those of others.';
    return new DiscordBlocked(
      `Discord has blocked this address (HTTP ${status}) ${length}. ${cause}`,
      retryAfterMs || pauseMs,
    );
  }

  static byRateLimit(waitMs: number): DiscordBlocked {
    return new DiscordBlocked(`Discord's rate limit asks for a wait of ${formatDuration(waitMs)}.`, waitMs);
  }
}

/**
 * Tells a block of the bot's IP address from a JSON 403 and from a rate limit. Discord's own rate limits have
 * `X-RateLimit-` headers. discord.js's REST proxy removes those, and sends `Retry-After` with an empty body.
 */
async function isBlock(response: ResponseLike): Promise<boolean> {
  const { status, headers } = response;
  const isPage = status === 403 && !headers.get('content-type')?.includes('json');
  const isBare429 = status === 429 && ![...headers.keys()].some((name) => name.startsWith('x-ratelimit-'));
  if (!isPage && !isBare429) return false;
  const isEmpty = (await response.text()) === '';
  return !(isBare429 && isEmpty && Number.isFinite(Number.parseFloat(headers.get('retry-after') ?? '')));
}

/** Wraps every REST request, because discord.js copes badly with IP blocks, long rate limits and rejected tokens. */
export class RestGuard {
  /** Discord refused the token, and has not accepted it since. */
  isTokenRejected = false;
  /** This is called when a block of the bot's IP address begins or ends. */
  onBlockChange = (_isBlocked: boolean): void => {};
  readonly #onWarning: (error: DiscordBlocked) => void;
  /** A block is kept after its time is up, until a request succeeds. */
  #block: { error: DiscordBlocked; pauseMs: number } | undefined;
  #longWaitUntil = 0;

  constructor(onWarning: (error: DiscordBlocked) => void = () => {}) {
    this.#onWarning = onWarning;
  }

  get isBlockedOrLimited(): boolean {
    return this.#block !== undefined || this.#longWaitUntil > performance.now();
  }

  /** Whether a test request is needed to learn if a block has ended or the token works again. */
  get needsProbe(): boolean {
    return this.#block ? !this.#runningBlock : this.isTokenRejected;
  }

  get #runningBlock(): DiscordBlocked | undefined {
    return this.#block && this.#block.error.until > performance.now() ? this.#block.error : undefined;
  }

  readonly makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
    const block = this.#runningBlock;
    if (block) throw block;
    const response = await DefaultRestOptions.makeRequest(url, init);
    const { status, headers } = response;
    const retryAfterMs = Number(headers.get('retry-after')) * 1000 || 0;
    // discord.js would retry after a block without a pause. Requests that were in flight must not extend the block.
    if (await isBlock(response)) throw this.#runningBlock ?? this.#beginBlock(status, retryAfterMs);
    if (this.#block && !this.#runningBlock) {
      this.#block = undefined;
      this.onBlockChange(false);
    }
    // A long rate limit on registering commands does not affect other requests.
    if (status === 429 && retryAfterMs > LONG_WAIT_MS && !url.endsWith('/commands')) this.#onLongWait(retryAfterMs);
    if ('Authorization' in (init.headers ?? {})) await this.#checkToken(response, url, init.method);
    return response;
  };

  #beginBlock(status: number, retryAfterMs: number): DiscordBlocked {
    const pauseMs = this.#block ? Math.min(this.#block.pauseMs * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    const error = DiscordBlocked.byAddress(status, retryAfterMs, pauseMs);
    this.#block = { error, pauseMs };
    this.#onWarning(error);
    this.onBlockChange(true);
    return error;
  }

  #onLongWait(waitMs: number): void {
    this.#longWaitUntil = Math.max(this.#longWaitUntil, performance.now() + waitMs);
    this.#onWarning(DiscordBlocked.byRateLimit(waitMs));
  }

  /** discord.js discards its token at the first 401, so this throws before discord.js can see the response. */
  async #checkToken(response: ResponseLike, url: string, method = 'GET'): Promise<void> {
    this.isTokenRejected = response.status === 401;
    if (!this.isTokenRejected) return;
    await response.arrayBuffer();
    throw new DiscordAPIError({ code: 0, message: '401: Unauthorized' }, 0, 401, method, url, {});
  }
}
