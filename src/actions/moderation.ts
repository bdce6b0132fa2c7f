import { removeFromBoards } from '../steps/boards.ts';
import { callOff } from '../steps/matches.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import { type Actor, act, type Deps } from '../steps/scope.ts';
import { timeOutRound } from '../steps/time-outs.ts';

/** Ends a member's round or, with no member, the channel's match. Nothing is scored. */
export function stopGame(deps: Deps, actor: Actor, userId: string | undefined): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    if (userId === undefined) {
      const match = scope.tx.live('match', actor.channelId);
      if (!match) return refused('no-match-to-stop');
      callOff(scope, match, 'stopped');
      return { kind: 'match-stopped' };
    }
    await timeOutRound(scope, userId);
    const kind = (['round', 'aside'] as const).find((candidate) => scope.tx.live(candidate, userId));
    if (!kind) return refused('no-round-to-stop');
    scope.tx.delete(kind, userId);
    return { kind: 'round-stopped', userId };
  });
}

export function removeMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    await removeFromBoards(scope, userId);
    const member = await scope.tx.get('member', userId);
    if (member) scope.tx.put('member', userId, { ...member, tallies: {} });
    return { kind: 'member-removed', userId };
  });
}
