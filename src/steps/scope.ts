import type { Range } from '../game/range.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Dice {
  /** A uniform draw, both ends included. */
  pick(range: Range): number;
  /** 32 hex digits. */
  salt(): string;
}

/** How well the bot has served a channel lately. */
export interface Uptime {
  /** Since when the process has run, with a store that works. */
  readonly runningSince: number;
  /** Since when the server's shard has been connected, with the server available. Undefined while that is not so. */
  readonly connectedSince: number | undefined;
  /** When the bot was last unable to answer in the channel, or 0. */
  readonly postFailedAt: number;
  /** No post has succeeded there since. */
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
}

/** Who did something, and where. */
export interface Actor extends ChannelAddress {
  /** The channel that a thread belongs to. */
  readonly parentId?: string;
  readonly userId: string;
  readonly name: string;
  /** The id of the message or interaction. */
  readonly eventId: string;
  /** Only interactions have this. */
  readonly hasRole?: (roleId: string) => boolean;
}

/** One transaction, at one instant. */
export interface Scope {
  readonly tx: Transaction;
  readonly now: number;
  /** As it was when the transaction was queued. A later proof may be of guesses that are still behind it. */
  readonly lastConfirmedAt: number;
  readonly deps: Deps;
  readonly guildId: string;
  /** The event that it answers, if a member acted. */
  readonly eventId?: string;
}

export type Awaitable<T> = T | Promise<T>;
