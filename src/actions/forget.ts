import { removeFromBoards } from '../steps/boards.ts';
import { callOff, saveMatch } from '../steps/matches.ts';
import { dropNotices } from '../steps/notices.ts';
import type { Outcome } from '../steps/outcomes.ts';
import { forgetRivalries } from '../steps/rivalries.ts';
import { type Actor, type Deps, inGuild } from '../steps/scope.ts';
import { membersIn } from '../store/news.ts';

/** Erases all that the server's data holds about the actor. Their duels end, which their rivals are told. */
export function forgetMember(deps: Deps, { guildId, userId }: Actor): Promise<Outcome> {
  return inGuild(deps, guildId, async (scope) => {
    const { tx } = scope;
    await removeFromBoards(scope, userId);
    await forgetRivalries(scope, userId);
    dropNotices(scope, ({ news }) => membersIn(news).includes(userId));
    for (const [, match] of tx.list('match').filter(([, { players }]) => players.includes(userId))) {
      if (match.kind === 'race') saveMatch(scope, { ...match, players: match.players.filter((id) => id !== userId) });
      else callOff(scope, match, 'withdrawn');
    }
    for (const kind of ['member', 'round', 'aside', 'offer', 'timeout', 'cooldown'] as const) tx.delete(kind, userId);
    return { kind: 'forgotten' };
  });
}
