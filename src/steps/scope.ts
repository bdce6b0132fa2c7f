import type { Range } from '../game/range.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Dice {
  /** Picks a uniformly random integer from the range, including both ends. */
  pick(range: Range): number;
  /** 32 hex digits. */
  salt(): string;
}

/** What is known about recent outages that affect a channel. */
export interface Uptime {
  /** The latest of the process's start, a freeze, a step back of the clock, and a failure of the store. */
  readonly runningSince: number;
  /** The time since which the shard has been connected and the server available. It is undefined during an outage. */
  readonly connectedSince: number | undefined;
  /** The bot has not been removed from the server. */
  readonly isInServer: boolean;
  /** When the bot was last unable to answer in the channel, or 0. */
  readonly postFailedAt: number;
  /** True if no post has succeeded in the channel since `postFailedAt`. */
  readonly isPostFailing: boolean;
  readonly isPermittedToPost: boolean;
}

export interface ChannelAddress {
  readonly guildId: string;
  readonly channelId: string;
}

export interface Deps {
  readonly store: Store;
  readonly now: () => number;
  readonly dice: Dice;
  readonly uptimeIn: (channel: ChannelAddress) => Uptime;
  /** The last moment at which the server's connection is known to have worked. */
  readonly lastConfirmedAt: (guildId: string) => number;
  readonly roundTimeoutMs: number;
  /** Notes an erasure outside the store, so that a restore can repeat it. It never rejects. */
  readonly noteErasure?: (guildId: string, userId: string) => Promise<void>;
}

/** Who did something, and where. */
export interface Actor extends ChannelAddress {
  /** The channel that a thread belongs to. */
  readonly parentId?: string;
  readonly userId: string;
  readonly name: string;
  /** The id of the message or interaction. */
  readonly eventId: string;
  /** The event is a typed message. */
  readonly isTyped?: boolean;
  readonly hasRole?: (roleId: string) => boolean;
  // Only interactions have the following.
  /** Whether the member has the Manage Server permission. */
  readonly isManager?: boolean;
  /** Whether the member lacks permission to send messages in a channel. */
  readonly isMutedIn?: (channelId: string) => boolean;
}

/** The context of one transaction. Every step in it sees the same `now`. */
export interface Scope {
  readonly tx: Transaction;
  readonly now: number;
  /** This is read when the transaction is queued. A newer value could expire a game whose guess is still queued. */
  readonly lastConfirmedAt: number;
  readonly deps: Deps;
  readonly guildId: string;
  /** The id of the message or interaction being handled, if a member's action started the transaction. */
  readonly eventId?: string;
}

export type Awaitable<T> = T | Promise<T>;
