import { removeFromBoards } from '../steps/boards.ts';
import { callOff } from '../steps/matches.ts';
import type { Announcement } from '../steps/outcomes.ts';
import { type Actor, type Deps, inGuild } from '../steps/scope.ts';
import { ONLY } from '../store/records.ts';

/** Erases all that the server's data holds about the actor. Their duels end, which is announced to their rivals. */
export function forgetMember(deps: Deps, { guildId, userId }: Actor): Promise<Announcement[]> {
  return inGuild(deps, guildId, async (scope) => {
    const { tx } = scope;
    for (const kind of ['member', 'round', 'offer'] as const) tx.delete(kind, userId);
    await removeFromBoards(scope, userId);
    const pairs = await tx.get('pairs', ONLY);
    if (pairs) tx.put('pairs', ONLY, { ...pairs, duels: pairs.duels.filter((pair) => !pair.includes(userId)) });

    const announcements: Announcement[] = [];
    for (const [channelId, match] of tx.list('match').filter(([, { players }]) => players.includes(userId))) {
      if (match.mode === 'duel') announcements.push({ channelId, outcome: callOff(scope, match, 'withdrawn') });
      else tx.put('match', channelId, { ...match, players: match.players.filter((id) => id !== userId) });
    }
    return announcements;
  });
}
