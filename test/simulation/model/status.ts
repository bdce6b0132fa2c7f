// A member's games, as /guess status and several refusals list them.

import { privately, refusal } from './answers.ts';
import { entryOf, giveawayPositionOf, isOpen, lacksRole } from './giveaways.ts';
import { matchPositionOf } from './matches.ts';
import { endingOf } from './round-endings.ts';
import { positionOf, roundButtons } from './round-positions.ts';

/** Whether a member may make moves in a match. */
export function admits(match, member) {
  if (match.kind === 'giveaway') return match.host !== member;
  return match.kind === 'race' || match.players.includes(member);
}

export function involves(match, member) {
  return match.kind === 'giveaway'
    ? match.host === member || entryOf(match, member).used > 0
    : match.players.includes(member);
}

export function gamesOf(server, { member, channel }) {
  const isTheirs = (match) => (match.channel === channel && admits(match, member)) || involves(match, member);
  return [server.member(member).round ?? [], [...server.matches, ...server.giveaways].filter(isTheirs)].flat();
}

export function timedOutOf(server, member) {
  const { timedOut } = server.member(member);
  return timedOut?.until > server.now ? timedOut.round : undefined;
}

function wordsOf(game, act) {
  if (game.kind === 'round') {
    const [position, { isPaused }] = [positionOf(game), game];
    return (t) => [position(t), isPaused && t.round.paused];
  }
  if (game.kind === 'giveaway') return giveawayPositionOf(game, act);
  if (game.kind !== 'invitation') return matchPositionOf(game);
  const [sender, invited] = game.players;
  return (t) => (sender === act.member ? t.duel.waiting(`@${invited}`) : t.duel.invitedBy(`@${sender}`));
}

function buttonsOf(server, game, act) {
  const { member, channel } = act;
  const { kind, id } = game;
  if (kind === 'round' || (kind === 'duel' && game.channel === channel)) return roundButtons(game);
  if (game.channel !== channel) return [];
  if (kind === 'invitation') return game.players[0] === member ? [`quit:${id}`] : [`accept:${id}`, `decline:${id}`];
  const mayGuess =
    kind === 'race' ||
    (admits(game, member) && isOpen(server, game) && !lacksRole(game, act) && entryOf(game, member).used < game.limit);
  return mayGuess ? [`guess:${id}`] : [];
}

/** An answer that lists these games, with a remark. */
function listing(server, act, games, remark = () => false) {
  const words = games.map((game) => wordsOf(game, act));
  const { round, idleDaily } = server.member(act.member);
  const buttons = [
    ...games.flatMap((game) => buttonsOf(server, game, act)),
    (round ? round.isPaused : idleDaily) && 'continue',
  ];
  return privately((t) => [remark(t), words.map((says) => says(t))], { buttons, hasSoloButtons: true });
}

/** A refusal that goes on to say where the member stands. Without a reason, it only says that. */
export function statusAnswer(server, act, why, games = gamesOf(server, act)) {
  const [timedOut, hasIdleDaily] = [timedOutOf(server, act.member), Boolean(server.member(act.member).idleDaily)];
  const remark = (t) => [why && t.refusals[why], timedOut && endingOf(timedOut, t), hasIdleDaily && t.daily.idle];
  return listing(server, act, games, remark);
}

const hasAGame = (server, act) => gamesOf(server, act).length > 0 || Boolean(server.member(act.member).idleDaily);

export function showStatus(server, act) {
  if (server.member(act.member).isBlocked) return refusal('blocked');
  const { round, idleDaily, dailyDoneOn } = server.member(act.member);
  const isUnplayed = ![round?.dailyOf, idleDaily?.dailyOf, dailyDoneOn].includes(server.calendar.today);
  const mustWin = server.boards.mustWin(act.member);
  const answer = statusAnswer(server, act, hasAGame(server, act) ? undefined : 'no-round');
  return { ...answer, says: (t) => [answer.says(t), isUnplayed && t.daily.unplayed, t.daily.mustWin[mustWin]] };
}

/** Nobody who has a game is told that they have none. This also tells them of any time-out. */
export function noGame(server, act) {
  const answer = statusAnswer(server, act, hasAGame(server, act) ? 'not-here' : 'no-round');
  server.member(act.member).timedOut = undefined;
  return answer;
}
