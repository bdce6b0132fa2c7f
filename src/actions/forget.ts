import { isDeepStrictEqual } from 'node:util';
import { membersIn } from '../records/news.ts';
import type { PendingRoleChange } from '../records/role-changes.ts';
import { removeFromBoards } from '../steps/boards.ts';
import { syncChampionRole } from '../steps/events/champion.ts';
import { removeFromDigest } from '../steps/events/digest.ts';
import { entryOf, eraseOldEntries } from '../steps/games/entries.ts';
import { withdrawFromGames } from '../steps/games/withdrawal.ts';
import { guildOf } from '../steps/guild.ts';
import { memberOf } from '../steps/members.ts';
import { dropNotices } from '../steps/notices.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { eraseUsedQuota, keepUsedQuota } from '../steps/used-quota.ts';
import { hashedIdOf } from '../store/keys.ts';
import { runInGuild, runStaffAction, type Work } from './run.ts';

/** A member who is forgotten keeps their used quota, and one who is erased does not. */
type Why = 'forgotten' | 'erased';

/** Finds the giveaway entries and roles that a member would lose, so that `forget` can ask for confirmation. */
export function askToForget(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return runInGuild(deps, guildId, async (scope) => {
    const giveawayChannelIds: string[] = [];
    for (const [channelId, { id }] of scope.tx.list('giveaway')) {
      if ((await entryOf(scope, id, userId)).closestId) giveawayChannelIds.push(channelId);
    }
    const roleIds = new Set(pendingRolesFor(scope, userId).map(([, { roleId }]) => roleId));
    const { champion } = guildOf(scope);
    if (champion?.holderId === userId) roleIds.add(champion.roleId);
    return { kind: 'forget-asked', giveawayChannelIds, roleIds: [...roleIds] };
  });
}

const pendingRolesFor = ({ tx }: Scope, userId: string): [id: string, pending: PendingRoleChange][] =>
  tx.list('roleChange').filter(([, pending]) => pending.userId === userId && pending.isGiven);

export async function forgetMember(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  await withErasureNote(deps, guildId, userId, 'forgotten', (erase) => runInGuild(deps, guildId, erase));
  return { kind: 'forgotten' };
}

export function eraseMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return withErasureNote(deps, actor.guildId, userId, 'erased', (erase) =>
    runStaffAction(deps, actor, { command: 'erase', memberId: userId }, async (scope) => {
      return { kind: (await erase(scope)) ? 'member-erased' : 'nothing-to-erase', userId };
    }),
  );
}

/**
 * Erases a member again after a restore. Without `userId`, the backup has only their used quota, under their hashed id.
 */
export function repeatErasure(deps: Deps, guildId: string, hashedId: string, userId?: string): Promise<boolean> {
  const erase = async (scope: Scope): Promise<boolean> => {
    if (userId) return eraseIfStored(scope, userId, 'erased');
    eraseUsedQuota(scope, hashedId);
    return scope.tx.edits.size > 0;
  };
  return runInGuild(deps, guildId, erase, { canWait: true });
}

/**
 * Gives `transact` the step that erases a member, and notes the erasure if that step found any data. The note comes
 * after the save, so that every backup which holds the member is older than it. A save that is reported to have failed
 * may still have happened, so it is noted too.
 */
async function withErasureNote<T>(
  deps: Deps,
  guildId: string,
  userId: string,
  why: Why,
  transact: (erase: Work<boolean>) => Promise<T>,
): Promise<T> {
  let wasStored = false;
  try {
    return await transact(async (scope) => {
      wasStored = await eraseIfStored(scope, userId, why);
      return wasStored;
    });
  } finally {
    if (wasStored) await deps.noteErasure?.(guildId, userId);
  }
}

/** Resolves to whether the server had any data about the member. */
async function eraseIfStored(scope: Scope, userId: string, why: Why): Promise<boolean> {
  // This runs before the snapshot, because it can change a server that holds nothing about the member.
  await syncChampionRole(scope);
  const before = new Map(scope.tx.edits);
  await forget(scope, userId, why);
  return !isDeepStrictEqual(scope.tx.edits, before);
}

const SERVERS_AT_ONCE = 20;

/**
 * Erases a member in every server for the operator, without a log line. Resolves to how many servers had data. If one
 * server fails, this still erases them in the others before it rejects.
 */
export async function eraseEverywhere(deps: Deps, userId: string): Promise<number> {
  // A server with a damaged live record is only among the stale ones.
  const guildIds = [...new Set([...deps.store.guildIds(), ...deps.store.staleGuildIds()])];
  const results: PromiseSettledResult<boolean>[] = [];
  while (guildIds.length > 0) {
    const batch = guildIds
      .splice(0, SERVERS_AT_ONCE)
      .map((guildId) =>
        withErasureNote(deps, guildId, userId, 'erased', (erase) =>
          runInGuild(deps, guildId, erase, { canWait: true }),
        ),
      );
    results.push(...(await Promise.allSettled(batch)));
  }
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) throw failed.reason;
  return results.filter((result) => result.status === 'fulfilled' && result.value).length;
}

/** Erases a member's data in this server, except what is needed for moderation and to enforce limits. */
async function forget(scope: Scope, userId: string, why: Why): Promise<void> {
  const { tx } = scope;
  // This comes first, because withdrawing from a duel saves a notice that the opponent must still get.
  dropNotices(scope, ({ news }) => membersIn(news).includes(userId));
  await withdrawFromGames(scope, userId, why);
  await eraseOldEntries(scope, userId);
  await removeFromBoards(scope, userId);
  removeFromDigest(scope, userId);
  if (why === 'erased') eraseUsedQuota(scope, hashedIdOf(scope.guildId, userId));
  else keepUsedQuota(scope, userId, await memberOf(scope, userId));
  for (const [id] of pendingRolesFor(scope, userId)) tx.delete('roleChange', id);
  await syncChampionRole(scope);
  tx.delete('cooldown', userId);
  if (await tx.get('member', userId)) tx.delete('member', userId);
}
