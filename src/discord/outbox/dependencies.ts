import type { ChannelAddress } from '../../steps/scope.ts';
import type { Monitor } from '../monitor.ts';
import type { Post } from '../rest/post.ts';
import type { Timers } from '../timers.ts';
import type { RateLimiter } from './rate-limiter.ts';

/** What the outbox's parts share. */
export interface OutboxDependencies {
  readonly applicationId: string;
  readonly post: Post;
  /** This process's share of the bot's limit on requests. */
  readonly global: RateLimiter;
  readonly now: () => number;
  readonly timers: Timers;
  readonly monitor: Monitor;
  readonly isPermitted: (channelId: string) => boolean;
  readonly onChannelGone: (channel: ChannelAddress) => void;
  readonly onFault: (channel: ChannelAddress) => void;
  /** Aborts when the bot stops. No post starts after that. */
  readonly closing: AbortSignal;
}
