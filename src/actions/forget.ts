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
import { runInGuild, runStaffAction } from './run.ts';

/** Finds the giveaway entries and roles that a member would lose, so that `forget` can ask for confirmation. */
export function askToForget(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return runInGuild(deps, guildId, async (scope) => {
    const giveawayChannelIds: string[] = [];
    for (const [channelId, { kind, id }] of scope.tx.list('match')) {
      if (kind === 'giveaway' && (await entryOf(scope, id, userId)).closestId) giveawayChannelIds.push(channelId);
    }
    const roleIds = new Set(pendingRolesFor(scope, userId).map(([, { roleId }]) => roleId));
    const { champion } = guildOf(scope);
    if (champion?.holderId === userId) roleIds.add(champion.roleId);
    return { kind: 'forget-asked', giveawayChannelIds, roleIds: [...roleIds] };
  });
}

const pendingRolesFor = ({ tx }: Scope, userId: string): [id: string, pending: PendingRoleChange][] =>
  tx.list('grant').filter(([, pending]) => pending.userId === userId && pending.isGiven);

export function forgetMember(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return runInGuild(deps, guildId, async (scope) => {
    await forget(scope, userId, 'forgotten');
    return { kind: 'forgotten' };
  });
}

export function eraseMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'erase', memberId: userId }, async (scope) => {
    return { kind: (await erase(scope, userId)) ? 'member-erased' : 'nothing-to-erase', userId };
  });
}

/** Resolves to whether the server had any data about the member. */
async function erase(scope: Scope, userId: string): Promise<boolean> {
  // This runs before the snapshot, because it can change a server that holds nothing about the member.
  await syncChampionRole(scope);
  const before = new Map(scope.tx.edits);
  await forget(scope, userId, 'erased');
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
      .map((guildId) => runInGuild(deps, guildId, (scope) => erase(scope, userId), { canWait: true }));
    results.push(...(await Promise.allSettled(batch)));
  }
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) throw failed.reason;
  return results.filter((result) => result.status === 'fulfilled' && result.value).length;
}

/** Erases a member's data in this server, except what is needed for moderation and to enforce limits. */
async function forget(scope: Scope, userId: string, why: 'forgotten' | 'erased'): Promise<void> {
  const { tx } = scope;
  // This comes first, because withdrawing from a duel saves a notice that the opponent must still get.
  dropNotices(scope, ({ news }) => membersIn(news).includes(userId));
  await withdrawFromGames(scope, userId, why);
  await eraseOldEntries(scope, userId);
  await removeFromBoards(scope, userId);
  removeFromDigest(scope, userId);
  if (why === 'erased') eraseUsedQuota(scope, userId);
  else keepUsedQuota(scope, userId, await memberOf(scope, userId));
  for (const [id] of pendingRolesFor(scope, userId)) tx.delete('grant', id);
  await syncChampionRole(scope);
  tx.delete('cooldown', userId);
  if (await tx.get('member', userId)) tx.delete('member', userId);
}
