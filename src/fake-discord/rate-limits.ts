import { type Call, Rejection } from './http.ts';

/** Discord documents only the global limit. The others are as publicly reported. */
const LIMITS = {
  global: { requests: 50, spanMs: 1000, isInHeaders: false },
  gateway: { requests: 2, spanMs: 5000, isInHeaders: true },
  channel: { requests: 5, spanMs: 5000, isInHeaders: true },
  webhook: { requests: 5, spanMs: 2000, isInHeaders: true },
  followUpsInChannel: { requests: 30, spanMs: 60_000, isInHeaders: false },
};

export type Bucket = keyof typeof LIMITS;

export class RateLimits {
  readonly #windows = new Map<string, { left: number; endsAt: number }>();

  /** Counts a call against a bucket, and throws a 429 if the bucket is empty. */
  consume(call: Call, bucket: Bucket, id: string): void {
    const { requests, spanMs, isInHeaders } = LIMITS[bucket];
    const now = performance.now();
    const current = this.#windows.get(bucket + id);
    const window = current && current.endsAt > now ? current : { left: requests, endsAt: now + spanMs };
    this.#windows.set(bucket + id, window);
    window.left--;

    const seconds = (window.endsAt - now) / 1000;
    const headers = call.responseHeaders;
    if (isInHeaders) {
      headers['x-ratelimit-bucket'] = bucket;
      headers['x-ratelimit-limit'] = String(requests);
      headers['x-ratelimit-remaining'] = String(Math.max(0, window.left));
      headers['x-ratelimit-reset-after'] = seconds.toFixed(3);
    }
    if (window.left >= 0) return;
    headers['retry-after'] = String(Math.ceil(seconds));
    headers['x-ratelimit-scope'] = bucket === 'global' ? 'global' : 'user';
    if (bucket === 'global') headers['x-ratelimit-global'] = 'true';
    throw new Rejection(429, 0, 'You are being rate limited.');
  }
}
