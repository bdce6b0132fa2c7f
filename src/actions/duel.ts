import { DUEL_RANGE, rivalOf } from '../game/duel.ts';
import { INVITATION_MS, TURN_MS, uptimeFor } from '../steps/deadlines.ts';
import { callOff, matchBarredHere, openMatchIn, saveMatch } from '../steps/matches.ts';
import { notePlaying } from '../steps/members.ts';
import { addressFrom, openAt, openingOf } from '../steps/opening.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import { type Actor, act, type Deps } from '../steps/scope.ts';
import { duelSummary } from '../steps/summaries.ts';
import type { Invitation, OpenDuel } from '../store/records.ts';

export async function challenge(deps: Deps, actor: Actor, opponent: { id: string; bot: boolean }): Promise<Outcome> {
  if (opponent.id === actor.userId) return refused('duel-with-self');
  if (opponent.bot) return refused('duel-with-bot');
  return act(deps, actor, async (scope) => {
    const barred = matchBarredHere(scope, actor);
    if (barred) return barred;
    const invitation: Invitation = {
      kind: 'invitation',
      ...addressFrom(actor),
      players: [actor.userId, opponent.id],
      dueAt: scope.now + INVITATION_MS,
    };
    saveMatch(scope, invitation);
    await notePlaying(scope, actor, 'duel');
    return { kind: 'duel-invited', invitation };
  });
}

export async function rematch(
  deps: Deps,
  actor: Actor,
  [first = '', second = '']: readonly string[],
): Promise<Outcome> {
  if (actor.userId !== first && actor.userId !== second) return refused('not-your-duel');
  return challenge(deps, actor, { id: rivalOf([first, second], actor.userId), bot: false });
}

export function answerInvitation(
  deps: Deps,
  actor: Actor,
  duelId: string | undefined,
  accepts: boolean,
): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const invited = openMatchIn(scope, actor.channelId);
    if (invited?.kind !== 'invitation' || invited.id !== duelId) return refused('invitation-gone');
    if (invited.players[1] !== actor.userId) return refused('not-invited');
    if (!accepts) return callOff(scope, invited, 'declined');

    const duel: OpenDuel = {
      kind: 'duel',
      ...openAt(scope, invited, TURN_MS),
      seen: [actor.eventId],
      secret: deps.dice.pick(DUEL_RANGE),
      range: DUEL_RANGE,
      players: invited.players,
      turn: invited.players[deps.dice.pick({ low: 0, high: 1 }) === 0 ? 0 : 1],
      isButtonOnly: !uptimeFor(scope, invited).isPermittedToPost,
    };
    saveMatch(scope, duel);
    await notePlaying(scope, actor, 'duel');
    return { kind: 'duel-started', match: duelSummary(duel), ...(await openingOf(scope, 'duel', duel)) };
  });
}
