import { isDeepStrictEqual } from 'node:util';
import type { CommandUse } from '../records/log.ts';
import { entryIdOf } from '../steps/games/entries.ts';
import { addToLog } from '../steps/log.ts';
import { isBlocked } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Awaitable, Deps, Scope } from '../steps/scope.ts';
import { DamagedRecordError, StoreError } from '../store/backend.ts';
import type { Plan } from '../store/store.ts';

// Every action opens its transaction through this file.

export type Work<T> = (scope: Scope) => Awaitable<T>;

/** Distinguishes a storage outage from a bug. */
export const isStoreError = (error: unknown): boolean => error instanceof StoreError;

export const isDamagedRecord = (error: unknown): error is Error => error instanceof DamagedRecordError;

export function runInGuild<T>(deps: Deps, guildId: string, work: Work<T>, plan?: Plan): Promise<T> {
  const lastConfirmedAt = deps.lastConfirmedAt(guildId);
  return deps.store.transact(guildId, (tx) => work({ tx, now: deps.now(), lastConfirmedAt, deps, guildId }), plan);
}

/** Runs a member's action. It also updates their stored name, so that boards show the latest one. */
export function runAction<T>(
  deps: Deps,
  actor: Actor,
  work: Work<T>,
  { canWait }: Pick<Plan, 'canWait'> = {},
): Promise<T> {
  const refreshNameAndWork: Work<T> = async (scope) => {
    const member = await scope.tx.get('member', actor.userId);
    if (member && member.name !== actor.name) scope.tx.put('member', actor.userId, { ...member, name: actor.name });
    return work({ ...scope, eventId: actor.eventId });
  };
  const giveaway = deps.store.peek(actor.guildId, 'giveaway', actor.channelId);
  const entry = giveaway ? [['entry', entryIdOf(giveaway.id, actor.userId)] as const] : [];
  return runInGuild(deps, actor.guildId, refreshNameAndWork, { canWait, reads: [['member', actor.userId], ...entry] });
}

/** Runs a move in a game, or refuses it if the member is blocked. */
export const runMove = (deps: Deps, actor: Actor, work: Work<Outcome>): Promise<Outcome> =>
  runAction(deps, actor, (scope) => (isBlocked(scope, actor.userId) ? refused('blocked') : work(scope)));

/** Runs an admin's or a moderator's action, and logs it if it changed something. */
export function runStaffAction(deps: Deps, actor: Actor, use: CommandUse, work: Work<Outcome>): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    const before = new Map(scope.tx.edits);
    const outcome = await work(scope);
    const hasChanged = outcome.kind !== 'refused' && !isDeepStrictEqual(scope.tx.edits, before);
    if (hasChanged) addToLog(scope, { kind: 'use', ...use, at: scope.now, byId: actor.userId });
    return outcome;
  });
}
