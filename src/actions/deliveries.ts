import type { Notice } from '../records/news.ts';
import type { PendingRoleChange, RoleObstacle } from '../records/role-changes.ts';
import { saveAnswer } from '../steps/events/role-changes.ts';
import { beginTurn } from '../steps/games/duel.ts';
import type { Deps } from '../steps/scope.ts';
import { runInGuild } from './run.ts';

export interface OwedNotice extends Notice {
  readonly guildId: string;
  readonly id: string;
}

/** A game's result takes the place of any earlier notice of it, and a digest may be moved. */
export const isSameNotice = (stored: Notice | undefined, { news, channelId }: Notice): boolean =>
  stored?.news.kind === news.kind && stored.channelId === channelId;

/** Deletes a notice that Discord took, or never will. */
export function closeNotice(deps: Deps, notice: OwedNotice, wasPosted: boolean): Promise<void> {
  return runInGuild(deps, notice.guildId, (scope) => {
    const { tx } = scope;
    if (!isSameNotice(tx.live('notice', notice.id), notice)) return;
    tx.delete('notice', notice.id);
    const match = tx.live('match', notice.channelId);
    if (wasPosted && match?.kind === 'duel' && match.id === notice.id) beginTurn(scope, match);
  });
}

/** Resolves to the change as it is now saved, if it is still owed. */
export const finishAttempt = (
  deps: Deps,
  guildId: string,
  pending: PendingRoleChange,
  obstacle?: RoleObstacle,
): Promise<PendingRoleChange | undefined> => runInGuild(deps, guildId, (scope) => saveAnswer(scope, pending, obstacle));
