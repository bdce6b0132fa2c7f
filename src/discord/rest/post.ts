import { DiscordAPIError, type InternalRequest, RateLimitError, REST, RequestMethod, type RouteLike } from 'discord.js';
import type { Credentials } from './application.ts';
import type { RestGuard } from './rest-guard.ts';

/** Clocks differ a little, so a request sent exactly when a rate limit resets could get a 429. */
const MARGIN_MS = 30;

export type Result =
  | { readonly kind: 'accepted'; readonly remaining: number; readonly resetMs: number; readonly body: string }
  | { readonly kind: 'limited'; readonly waitMs: number; readonly isGlobal: boolean }
  | { readonly kind: 'refused'; readonly error: DiscordAPIError }
  /** After a server error, a network error or a rejected token, the bot assumes that it may have been posted. */
  | { readonly kind: 'unsure'; readonly error: unknown };

/** The result's label in the metric of posts. Operators rely on these labels. */
export const metricLabelOf = ({ kind }: Result): string => (kind === 'accepted' ? 'posted' : kind);

/** The method is POST unless it is given. */
export type RequestOptions = Partial<Pick<InternalRequest, 'method' | 'body' | 'reason'>>;

export type Post = (route: RouteLike, sending: RequestOptions) => Promise<Result>;

/**
 * Creates a function that makes one attempt at a request. discord.js is told not to wait or retry, because answers can
 * only be merged while they wait in the outbox. Its global limit is off, as it would wrongly count follow-ups.
 */
export function createPost({ apiUrl, token }: Credentials, { makeRequest }: RestGuard, closing: AbortSignal): Post {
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
  // With a single client, a global 429 on a message would also delay the follow-ups.
  const messages = new REST(options).setToken(token);
  const followUps = new REST(options);
  closing.addEventListener('abort', () => {
    for (const rest of [messages, followUps]) {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    }
  });

  return async (fullRoute, sending) => {
    const auth = !fullRoute.startsWith('/webhooks/');
    try {
      const rest = auth ? messages : followUps;
      const response = await rest.queueRequest({ method: RequestMethod.Post, fullRoute, auth, ...sending });
      const body = await response.text();
      const resetAfter = response.headers.get('x-ratelimit-reset-after');
      return {
        kind: 'accepted',
        body,
        remaining: Number(response.headers.get('x-ratelimit-remaining') ?? 1),
        resetMs: resetAfter ? Number(resetAfter) * 1000 + MARGIN_MS : 0,
      };
    } catch (error) {
      if (error instanceof RateLimitError) {
        return { kind: 'limited', waitMs: Math.max(0, error.retryAfter) + MARGIN_MS, isGlobal: error.global };
      }
      // A 401 is about the bot's token and not the channel, so it is retried. The watchdog checks the token.
      const isRefusal = error instanceof DiscordAPIError && !(auth && error.status === 401);
      return isRefusal ? { kind: 'refused', error } : { kind: 'unsure', error };
    }
  };
}
