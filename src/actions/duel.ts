import { DUEL_RANGE, rivalOf } from '../game/duel.ts';
import type { Invitation, OpenDuel } from '../records/games.ts';
import { isBlocked } from '../steps/blocks.ts';
import { INVITATION_MS, TURN_MS, uptimeFor } from '../steps/games/deadlines.ts';
import { callOff, openMatchIn, proofOf, refusalToStartMatch, saveMatch } from '../steps/games/matches.ts';
import { addressFrom, openAt, openingOf } from '../steps/games/opening.ts';
import { duelSummary } from '../steps/games/summaries.ts';
import { invitationFrom } from '../steps/games/which-game.ts';
import { notePlaying } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { play } from './run.ts';

export async function challenge(
  deps: Deps,
  actor: Actor,
  opponent: { id: string; bot: boolean },
  firstTurn?: string,
): Promise<Outcome> {
  if (opponent.id === actor.userId) return refused('duel-with-self');
  if (opponent.bot) return refused('duel-with-bot');
  return play(deps, actor, async (scope) => {
    if (isBlocked(scope, opponent.id)) return refused('opponent-blocked');
    const refusal = refusalToStartMatch(scope, actor) ?? refusalToInvite(scope, actor);
    if (refusal) return refusal;
    const invitation: Invitation = {
      kind: 'invitation',
      ...addressFrom(actor),
      players: [actor.userId, opponent.id],
      firstTurn,
      dueAt: scope.now + INVITATION_MS,
    };
    saveMatch(scope, invitation);
    await notePlaying(scope, actor, 'duel');
    return { kind: 'duel-invited', invitation };
  });
}

function refusalToInvite(scope: Scope, { userId }: Actor): Outcome | undefined {
  if (invitationFrom(scope, userId)) return refused('already-inviting');
  const until = scope.tx.live('cooldown', userId)?.dueAt ?? 0;
  return until > scope.now ? { kind: 'invitation-too-soon', until } : undefined;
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
  return play(deps, actor, async (scope) => {
    const invited = openMatchIn(scope, actor.channelId);
    if (invited?.kind !== 'invitation' || invited.id !== duelId) return refused('invitation-gone');
    if (invited.players[1] !== actor.userId) return refused('not-invited');
    if (!accepts) return callOff(scope, invited, 'declined');

    const duel: OpenDuel = {
      kind: 'duel',
      ...openAt(scope, invited, TURN_MS),
      seen: [actor.eventId],
      secrets: [deps.dice.pick(DUEL_RANGE), deps.dice.pick(DUEL_RANGE)],
      ranges: [DUEL_RANGE, DUEL_RANGE],
      players: invited.players,
      turn: invited.firstTurn ?? invited.players[deps.dice.pick({ low: 0, high: 1 }) === 0 ? 0 : 1],
      isButtonOnly: !uptimeFor(scope, invited).isPermittedToPost,
    };
    saveMatch(scope, duel);
    await notePlaying(scope, actor, 'duel');
    return { kind: 'duel-started', match: duelSummary(duel), ...(await openingOf(scope, 'duel', proofOf(duel))) };
  });
}
