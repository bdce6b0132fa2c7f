import type { Records } from '../records/index.ts';
import type { Notice } from '../records/news.ts';
import type { PendingRoleChange, RoleObstacle } from '../records/role-changes.ts';
import { saveAttemptResult } from '../steps/events/role-changes.ts';
import { beginTurn } from '../steps/games/duel.ts';
import type { Deps } from '../steps/scope.ts';
import { runInGuild } from './run.ts';

/** The id alone is not enough: a game's result replaces its earlier notice, and a digest can change channel. */
export const isSameNotice = (stored: Records['notice'] | undefined, { news, channelId }: Notice): boolean =>
  stored?.news.kind === news.kind && stored.channelId === channelId;

/** Deletes a notice that was posted or can never be posted. Posting a paused duel's notice restarts the turn. */
export function closeNotice(deps: Deps, notice: Notice, wasPosted: boolean): Promise<void> {
  return runInGuild(deps, notice.guildId, (scope) => {
    const { tx } = scope;
    if (!isSameNotice(tx.live('notice', notice.id), notice)) return;
    tx.delete('notice', notice.id);
    const match = tx.live('match', notice.channelId);
    if (wasPosted && match?.kind === 'duel' && match.id === notice.id) beginTurn(scope, match);
  });
}

/** Saves the result of an attempt to change a role. Resolves to the change if it is still pending. */
export const finishAttempt = (
  deps: Deps,
  guildId: string,
  pending: PendingRoleChange,
  obstacle?: RoleObstacle,
): Promise<PendingRoleChange | undefined> =>
  runInGuild(deps, guildId, (scope) => saveAttemptResult(scope, pending, obstacle));
