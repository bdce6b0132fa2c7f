import { rivalOf } from '../game/duel.ts';
import { beginDuel } from '../steps/games/duel.ts';
import { INVITATION, invite, type Opponent } from '../steps/games/invitation.ts';
import { openMatchIn } from '../steps/games/kinds.ts';
import { lastLoserOf } from '../steps/games/rivalries.ts';
import { isBlocked } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runMove } from './run.ts';

/** In a rematch, `loserId` lost the duel whose button was pressed. They go first, unless the pair has a later loser. */
export async function challenge(
  deps: Deps,
  actor: Actor,
  opponent: Opponent & { readonly bot: boolean },
  loserId?: string,
): Promise<Outcome> {
  if (opponent.id === actor.userId) return refused('duel-with-self');
  if (opponent.bot) return refused('duel-with-bot');
  return runMove(deps, actor, (scope) => {
    if (isBlocked(scope, opponent.id)) return refused('opponent-blocked');
    const firstTurn = loserId && (lastLoserOf(scope, [actor.userId, opponent.id]) ?? loserId);
    return invite(scope, actor, opponent, firstTurn);
  });
}

export async function rematch(
  deps: Deps,
  actor: Actor,
  [winnerId = '', loserId = '']: readonly string[],
): Promise<Outcome> {
  if (actor.userId !== winnerId && actor.userId !== loserId) return refused('not-your-duel');
  return challenge(deps, actor, { id: rivalOf([winnerId, loserId], actor.userId), bot: false }, loserId);
}

export function answerInvitation(
  deps: Deps,
  actor: Actor,
  duelId: string | undefined,
  accepts: boolean,
): Promise<Outcome> {
  return runMove(deps, actor, (scope) => {
    const invited = openMatchIn(scope, actor.channelId);
    if (invited?.kind !== 'invitation' || invited.id !== duelId) return refused('invitation-gone');
    if (invited.players[1] !== actor.userId) return refused('not-invited');
    return accepts ? beginDuel(scope, actor, invited) : INVITATION.callOff(scope, invited, 'declined');
  });
}
