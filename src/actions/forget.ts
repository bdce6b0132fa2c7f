import { membersIn } from '../records/news.ts';
import { removeFromBoards } from '../steps/boards.ts';
import { passChampionRole } from '../steps/events/champion.ts';
import { removeFromDigest } from '../steps/events/digest.ts';
import { forgetRivalries } from '../steps/games/rivalries.ts';
import { withdrawFromGames } from '../steps/games/withdrawal.ts';
import { guildOf } from '../steps/guild.ts';
import { dropNotices } from '../steps/notices.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { inGuild, moderate } from './run.ts';

export function forgetMember(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return inGuild(deps, guildId, async (scope) => {
    await forget(scope, userId);
    return { kind: 'forgotten' };
  });
}

export function eraseMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return moderate(deps, actor, { command: 'erase', memberId: userId }, async (scope) => {
    await forget(scope, userId);
    return { kind: 'member-erased', userId };
  });
}

/** Erases all that the server's data holds about a member, but for what moderation rests on. */
async function forget(scope: Scope, userId: string): Promise<void> {
  const { tx } = scope;
  await removeFromBoards(scope, userId);
  removeFromDigest(scope, userId);
  await forgetRivalries(scope, userId);
  dropNotices(scope, ({ news }) => membersIn(news).includes(userId));
  await withdrawFromGames(scope, userId, 'withdrawn');
  for (const [id, grant] of tx.list('grant')) if (grant.userId === userId && grant.isGiven) tx.delete('grant', id);
  if (guildOf(scope).champion?.holderId === userId) passChampionRole(scope);
  tx.delete('cooldown', userId);
  if (await tx.get('member', userId)) tx.delete('member', userId);
}
