import { DUEL_RANGE, isInvitation, rivalOf } from '../game/match.ts';
import { callOff, matchBarredHere, matchSummaryOf, openMatchIn, TURN_MS } from '../steps/matches.ts';
import { notePlaying } from '../steps/members.ts';
import { newGame, openingOf } from '../steps/opening.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import { type Actor, act, type Deps } from '../steps/scope.ts';

const INVITATION_MS = 120_000;

export async function challenge(deps: Deps, actor: Actor, opponent: { id: string; bot: boolean }): Promise<Outcome> {
  if (opponent.id === actor.userId) return refused('duel-with-self');
  if (opponent.bot) return refused('duel-with-bot');
  return act(deps, actor, async (scope) => {
    const barred = matchBarredHere(scope, actor);
    if (barred) return barred;
    const game = newGame(scope, actor, DUEL_RANGE, INVITATION_MS);
    const players = [actor.userId, opponent.id] as const;
    scope.tx.put('match', actor.channelId, { ...game, mode: 'duel', start: DUEL_RANGE, range: DUEL_RANGE, players });
    await notePlaying(scope, actor, 'duel');
    return { kind: 'duel-invited', id: game.id, opponentId: opponent.id, dueAt: game.dueAt };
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
    if (!invited || invited.id !== duelId || !isInvitation(invited)) return refused('invitation-gone');
    if (invited.players[1] !== actor.userId) return refused('not-invited');
    if (!accepts) return callOff(scope, invited, 'declined');

    const first = invited.players[deps.dice.pick({ low: 0, high: 1 })];
    const duel = { ...invited, turn: first, seen: [actor.eventId], dueAt: scope.now + TURN_MS };
    scope.tx.put('match', actor.channelId, duel);
    await notePlaying(scope, actor, 'duel');
    return { kind: 'duel-started', match: matchSummaryOf(duel), ...(await openingOf(scope, 'duel', duel)) };
  });
}
