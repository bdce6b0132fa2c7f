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

/** Finds the giveaway entries and the roles that a member would lose, for the question that `forget` asks. */
export function askToForget(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return runInGuild(deps, guildId, async (scope) => {
    const giveawayChannelIds: string[] = [];
    for (const [channelId, { kind, id }] of scope.tx.list('match')) {
      if (kind === 'giveaway' && (await entryOf(scope, id, userId)).closestId) giveawayChannelIds.push(channelId);
    }
    const roleIds = new Set(rolesOwedTo(scope, userId).map(([, { roleId }]) => roleId));
    const { champion } = guildOf(scope);
    if (champion?.holderId === userId) roleIds.add(champion.roleId);
    return { kind: 'forget-asked', giveawayChannelIds, roleIds: [...roleIds] };
  });
}

const rolesOwedTo = ({ tx }: Scope, userId: string): [id: string, pending: PendingRoleChange][] =>
  tx.list('grant').filter(([, pending]) => pending.userId === userId && pending.isGiven);

export function forgetMember(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return runInGuild(deps, guildId, async (scope) => {
    await forget(scope, userId, 'forgotten');
    return { kind: 'forgotten' };
  });
}

export function eraseMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'erase', memberId: userId }, async (scope) => {
    await forget(scope, userId, 'erased');
    return { kind: 'member-erased', userId };
  });
}

const SERVERS_AT_ONCE = 20;

/** For the operator, so no server's log tells of it. Resolves to the number of servers that held anything of theirs. */
export async function eraseEverywhere(deps: Deps, userId: string): Promise<number> {
  const eraseIn = async (scope: Scope): Promise<boolean> => {
    // This comes first because it may change a server that never saw the member.
    await syncChampionRole(scope);
    const before = new Map(scope.tx.edits);
    await forget(scope, userId, 'erased');
    return !isDeepStrictEqual(scope.tx.edits, before);
  };
  const guildIds = deps.store.guildIds();
  let found = 0;
  while (guildIds.length > 0) {
    const batch = guildIds
      .splice(0, SERVERS_AT_ONCE)
      .map((guildId) => runInGuild(deps, guildId, eraseIn, { canWait: true }));
    found += (await Promise.all(batch)).filter(Boolean).length;
  }
  return found;
}

/** Erases all that the server's data holds about a member, but for what moderation rests on. */
async function forget(scope: Scope, userId: string, why: 'forgotten' | 'erased'): Promise<void> {
  const { tx } = scope;
  // First, as the rival in a duel that this gives up must still be told.
  dropNotices(scope, ({ news }) => membersIn(news).includes(userId));
  await withdrawFromGames(scope, userId, why);
  await eraseOldEntries(scope, userId);
  await removeFromBoards(scope, userId);
  removeFromDigest(scope, userId);
  if (why === 'erased') eraseUsedQuota(scope, userId);
  else keepUsedQuota(scope, userId, await memberOf(scope, userId));
  for (const [id] of rolesOwedTo(scope, userId)) tx.delete('grant', id);
  await syncChampionRole(scope);
  tx.delete('cooldown', userId);
  if (await tx.get('member', userId)) tx.delete('member', userId);
}
