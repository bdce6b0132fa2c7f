import type { Notice } from '../records/news.ts';
import { beginTurn } from '../steps/duels.ts';
import { type Deps, inGuild } from '../steps/scope.ts';

export interface OwedNotice extends Notice {
  readonly guildId: string;
  readonly id: string;
}

/** As last saved. */
export const noticesOf = ({ store }: Deps, guildId: string): OwedNotice[] =>
  store.peekAll(guildId, 'notice').map(([id, notice]) => ({ ...notice, guildId, id }));

/** A game's result takes the place of any earlier notice of it. */
const isSame = (stored: Notice | undefined, { news }: Notice): boolean => stored?.news.kind === news.kind;

/** What a notice says as last saved, if it is still owed. */
export function peekNews({ store }: Deps, notice: OwedNotice): Notice['news'] | undefined {
  const stored = store.peek(notice.guildId, 'notice', notice.id);
  return isSame(stored, notice) ? stored?.news : undefined;
}

/** Deletes a notice that Discord took, or never will. */
export function closeNotice(deps: Deps, notice: OwedNotice, wasTold: boolean): Promise<void> {
  return inGuild(deps, notice.guildId, (scope) => {
    const { tx } = scope;
    if (!isSame(tx.live('notice', notice.id), notice)) return;
    tx.delete('notice', notice.id);
    const match = tx.live('match', notice.channelId);
    if (wasTold && match?.kind === 'duel' && match.id === notice.id) beginTurn(scope, match);
  });
}
