import type { ChannelAddress } from '../../steps/scope.ts';
import type { Monitor } from '../monitor.ts';
import type { Post } from '../rest/post.ts';
import type { Timers } from '../timers.ts';
import type { RateLimiter } from './rate-limiter.ts';

export interface OutboxDependencies {
  readonly applicationId: string;
  readonly post: Post;
  /** Enforces this process's share of the bot's global rate limit. */
  readonly global: RateLimiter;
  readonly now: () => number;
  readonly timers: Timers;
  readonly monitor: Monitor;
  readonly isPermitted: (channelId: string) => boolean;
  readonly onChannelGone: (channel: ChannelAddress) => void;
  readonly onFailure: (channel: ChannelAddress) => void;
  /** Aborts when the bot stops. No post starts after that. */
  readonly closing: AbortSignal;
}
