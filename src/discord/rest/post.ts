import { DiscordAPIError, type InternalRequest, RateLimitError, REST, RequestMethod, type RouteLike } from 'discord.js';
import type { Credentials } from './application.ts';
import type { RestGuard } from './rest-guard.ts';

/** Clocks differ a little, and a request sent on the dot would draw a 429. */
const MARGIN_MS = 30;

export type Result =
  | { readonly kind: 'posted'; readonly remaining: number; readonly resetMs: number; readonly body: string }
  | { readonly kind: 'limited'; readonly waitMs: number; readonly isGlobal: boolean }
  | { readonly kind: 'refused'; readonly error: DiscordAPIError }
  /** A server or network error: the message may have been posted all the same. */
  | { readonly kind: 'unsure'; readonly error: unknown };

/** The method is POST unless it is given. */
export type RequestOptions = Partial<Pick<InternalRequest, 'method' | 'body' | 'reason'>>;

export type Post = (route: RouteLike, sending: RequestOptions) => Promise<Result>;

/**
 * Makes single attempts. discord.js is told not to wait, count or retry, because answers can only merge while they
 * wait with us, and because it would count follow-ups against a global limit from which Discord exempts them.
 */
export function createPost({ apiUrl, token }: Credentials, { makeRequest }: RestGuard): Post {
  const options = {
    api: apiUrl,
    makeRequest,
    retries: 0,
    offset: 0,
    timeout: 10_000,
    rejectOnRateLimit: () => true,
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    handlerSweepInterval: 60_000,
  };
  // Two of them, or a global 429 on a message would hold up the follow-ups as well.
  const messages = new REST(options).setToken(token);
  const followUps = new REST(options);

  return async (fullRoute, sending) => {
    const auth = !fullRoute.startsWith('/webhooks/');
    try {
      const rest = auth ? messages : followUps;
      const response = await rest.queueRequest({ method: RequestMethod.Post, fullRoute, auth, ...sending });
      const body = await response.text();
      const resetAfter = response.headers.get('x-ratelimit-reset-after');
      return {
        kind: 'posted',
        body,
        remaining: Number(response.headers.get('x-ratelimit-remaining') ?? 1),
        resetMs: resetAfter ? Number(resetAfter) * 1000 + MARGIN_MS : 0,
      };
    } catch (error) {
      if (error instanceof RateLimitError) {
        return { kind: 'limited', waitMs: Math.max(0, error.retryAfter) + MARGIN_MS, isGlobal: error.global };
      }
      // A refused token says nothing of the channel, and the watchdog finds out whether it will pass.
      const isRefusal = error instanceof DiscordAPIError && !(auth && error.status === 401);
      return isRefusal ? { kind: 'refused', error } : { kind: 'unsure', error };
    }
  };
}
