import type { GameAddress } from '../records/games.ts';
import type { Records } from '../records/index.ts';
import type { News } from '../records/news.ts';
import type { Scope } from './scope.ts';

export const NOTICE_LIFE_MS = 86_400_000;

/** Saves a notice, which `NoticeSender` posts once this transaction is saved, even after a crash or a failed reply. */
export function saveNotice<N extends News>({ tx, now, eventId }: Scope, { id, channelId }: GameAddress, news: N): N {
  tx.put('notice', id, { channelId, news, eventId, dueAt: now + NOTICE_LIFE_MS });
  return news;
}

/** Returns the number of notices that were deleted. */
export function dropNotices({ tx }: Scope, matches: (notice: Records['notice']) => boolean): number {
  const dropped = tx.list('notice').filter(([, notice]) => matches(notice));
  for (const [id] of dropped) tx.delete('notice', id);
  return dropped.length;
}
