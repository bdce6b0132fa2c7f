import type { Range } from '../game/range.ts';
import { StoreError } from '../store/backend.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Dice {
  /** A uniform draw, both ends included. */
  pick(range: Range): number;
  /** 32 hex digits. */
  salt(): string;
}

export interface Deps {
  readonly store: Store;
  readonly now: () => number;
  readonly dice: Dice;
  readonly roundTimeoutMs: number;
}

/** Who did something, and where. */
export interface Actor {
  readonly guildId: string;
  readonly channelId: string;
  /** The channel that a thread belongs to. */
  readonly parentId?: string;
  readonly userId: string;
  readonly name: string;
  /** The id of the message or interaction. */
  readonly eventId: string;
}

/** One transaction, at one instant. */
export interface Scope {
  readonly tx: Transaction;
  readonly now: number;
  readonly deps: Deps;
}

/** Tells an outage from a bug. */
export const isStoreError = (error: unknown): boolean => error instanceof StoreError;

export function inGuild<T>(deps: Deps, guildId: string, work: (scope: Scope) => T | Promise<T>): Promise<T> {
  return deps.store.transact(guildId, (tx) => work({ tx, now: deps.now(), deps }));
}

/** Runs a member's action. Boards show names as last seen, so whatever they do refreshes theirs. */
export function act<T>(deps: Deps, actor: Actor, work: (scope: Scope) => T | Promise<T>): Promise<T> {
  return inGuild(deps, actor.guildId, async (scope) => {
    const member = await scope.tx.get('member', actor.userId);
    if (member && member.name !== actor.name) scope.tx.put('member', actor.userId, { ...member, name: actor.name });
    return work(scope);
  });
}
