// Which game a guess or a quit is for, and what it does there.

import { POINTER, privately, refusal, refusalIfMuted } from './answers.ts';
import { callOffInvitation, guessInDuel, rivalOf, winDuel } from './duels.ts';
import { guessInGiveaway, pointToButton, refusalToEnter } from './giveaways.ts';
import { pauseOwnRound } from './matches.ts';
import { guessInRace } from './races.ts';
import { endRound, loseOldIdleDaily, timedOutAnswer } from './round-endings.ts';
import { alreadyOpen, guessInRound, holdNumber, quitRound, startRound, wakeIdleDaily } from './rounds.ts';
import { admits, gamesOf, involves, noGame, statusAnswer, timedOutOf } from './status.ts';

/** The race or duel here in which a member's numbers could count. */
export function matchToGuessIn(server, { member, channel }) {
  const { match } = server.channel(channel);
  return ['race', 'duel'].includes(match?.kind) && admits(match, member) ? match : undefined;
}

/** The game in which a number that is typed or sent by command counts. */
function gameOfNumber(server, act) {
  const round = roundHere(server, act);
  const match = matchToGuessIn(server, act);
  return round && !round.isPaused && match?.kind !== 'duel' ? round : match;
}

function roundHere(server, { member, channel }) {
  const { round } = server.member(member);
  return round?.channel === channel ? round : undefined;
}

/** A message that was typed before a game began was not for it, however late Discord delivers it. */
const isFromBefore = (act, game) => act.way === 'typed' && act.id < game.firstEventId;

function guessIn(server, act, game) {
  if (game.kind !== 'round') pauseOwnRound(server, act);
  return { round: guessInRound, race: guessInRace, duel: guessInDuel, giveaway: guessInGiveaway }[game.kind](
    server,
    act,
    game,
  );
}

/** A number that was typed, or sent by command. */
export function guessNumber(server, act) {
  const member = server.member(act.member);
  const [game, round] = [gameOfNumber(server, act), roundHere(server, act)];
  const timedOut = timedOutOf(server, act.member);
  const hasTimedOutHere = timedOut?.channel === act.channel;
  if (hasTimedOutHere) member.timedOut = undefined;
  if ((game ?? round) && isFromBefore(act, game ?? round)) return undefined;
  if (game) return guessIn(server, act, game);
  if (round) return holdNumber(server, round);
  if (hasTimedOutHere) {
    server.reached('late numbers told');
    return timedOutAnswer(timedOut);
  }
  if (member.idleDaily?.channel === act.channel && !member.idleDaily.wasTold) {
    member.idleDaily.wasTold = true;
    return privately((t) => [t.round.notTaken, t.daily.idle], { buttons: ['continue'] });
  }
  const { giveaway } = server.channel(act.channel);
  if (giveaway && act.value !== undefined) return pointToButton(server, giveaway);
  return act.way === 'typed' ? undefined : noGame(server, act);
}

/** Runs `use` on the game whose button this is, or answers that the button is stale. */
function withGameOfButton(server, act, use) {
  const [id] = act.args;
  const member = server.member(act.member);
  if (member.round && (id ?? member.round.id) === member.round.id) return use(member.round);
  if (id && member.idleDaily?.id === id)
    return member.round ? alreadyOpen(member.round) : use(wakeIdleDaily(server, act));
  const { match, giveaway } = server.channel(act.channel);
  const shared = id && [match, giveaway].find((game) => game?.id === id);
  if (shared && admits(shared, act.member)) return use(shared);
  if (shared?.host === act.member) return refusal('own-giveaway');

  const { lastRound } = member;
  if (lastRound?.ending === 'timed out' && (id ? id === lastRound.id : !member.idleDaily))
    return timedOutAnswer(lastRound);
  if (!id) return noGame(server, act);
  const isOpen = shared || server.members.some(({ round, idleDaily }) => round?.id === id || idleDaily?.id === id);
  server.reached(isOpen ? "presses of another member's button" : 'presses of an old button');
  return statusAnswer(server, act, isOpen ? 'not-your-round' : 'game-over');
}

export const guessByButton = (server, act) =>
  withGameOfButton(server, act, (game) =>
    game.kind === 'invitation' ? noGame(server, act) : guessIn(server, act, game),
  );

export function openForm(server, act) {
  return withGameOfButton(server, act, (game) => {
    if (game.kind !== 'round') pauseOwnRound(server, act);
    const refused =
      game.kind === 'giveaway'
        ? refusalToEnter(server, act, game)
        : game.kind === 'race' && refusalIfMuted(server, act);
    const range = game.range ?? game.ranges[game.players.indexOf(act.member)];
    return refused || { says: (t) => t.card.modalLabel(range), isForm: true };
  });
}

function quitGame(server, act, game) {
  if (game.kind === 'round') return quitRound(server, act, game);
  if (game.kind === 'duel') return winDuel(server, game, rivalOf(game, act.member), 'quit');
  return callOffInvitation(server, game, 'withdrawn');
}

export const quitByButton = (server, act) => withGameOfButton(server, act, (game) => quitGame(server, act, game));

export const giveUpDaily = (server, act) =>
  withGameOfButton(server, act, (game) => endRound(server, act, game, 'quit'));

/** Quitting acts at once only if there is no doubt about the game. */
export function quit(server, act) {
  const isTyped = act.way === 'typed';
  const { idleDaily } = server.member(act.member);
  const meant = gameOfNumber(server, act);
  const mayQuit = ({ kind, players }) =>
    kind === 'round' || kind === 'duel' || (kind === 'invitation' && players[0] === act.member);
  const all = gamesOf(server, act);
  const games = all.filter(mayQuit);
  const [game] = games;
  const isMeant = game?.kind === 'invitation' ? game.channel === act.channel : game === meant;
  if (games.length === 1 && isMeant && !(isTyped && game.kind === 'duel')) return quitGame(server, act, game);

  const playsHere = [...all, idleDaily].some(
    (one) => one?.channel === act.channel && (one.owner || involves(one, act.member)),
  );
  if (isTyped && !playsHere && !(game && meant)) return undefined;
  if (all.length === 0 && !idleDaily) return noGame(server, act);
  server.reached(game ? 'questions about which game to quit' : 'quits with nothing to give up');
  const answer = game
    ? { ...statusAnswer(server, act, undefined, games), games }
    : statusAnswer(server, act, 'nothing-to-quit');
  const advice = (t) => [
    all.filter((one) => !mayQuit(one)).map(({ kind }) => t.quitAdvice[kind]),
    idleDaily && t.quitAdvice.daily,
  ];
  return { ...answer, says: (t) => [answer.says(t), game && t.notes.quitWhich, advice(t)] };
}

export function typeMessage(server, act) {
  const member = server.member(act.member);
  const channel = server.channel(act.channel);
  if (!channel.canPost(server.now)) {
    // A number that cannot be answered is not judged, and its game gets its time again.
    const isCertain = !member.isBlocked && Boolean(gameOfNumber(server, act) ?? roundHere(server, act));
    if (act.value !== undefined && (!act.repliesTo || isGuessAtRival(server, act)))
      channel.noteFailure(server.now, { isCertain });
    return undefined;
  }
  if (member.isBlocked || (act.repliesTo && !isGuessAtRival(server, act))) return chat(server, act);
  const { offer } = member;
  if (offer?.channel === act.channel && offer.until > server.now) {
    if (act.id < offer.eventId) return undefined;
    const isTaken = act.name === 'y' || (act.name === 'yes' && !offer.hasChatted);
    offer.hasChatted = true;
    if (isTaken || act.name === 'n') member.offer = undefined;
    if (isTaken) return startRound(server, act, offer.rules);
    if (act.name === 'n') return undefined;
  }
  const isQuestion = act.isAddressed && act.name === 'is it 20?';
  if (act.name === 'quit' || act.name === 'number') loseOldIdleDaily(server, member);
  if (isQuestion && (gameOfNumber(server, act) || roundHere(server, act))) return guessNumber(server, act);
  return { quit, number: guessNumber }[act.name]?.(server, act) ?? (act.isAddressed ? POINTER : undefined);
}

function isGuessAtRival(server, act) {
  const duel = matchToGuessIn(server, act);
  const isToRival = act.name === 'number' && duel?.kind === 'duel' && rivalOf(duel, act.member) === act.repliesTo;
  if (isToRival) server.reached('guesses in reply to a rival');
  return isToRival;
}

/** Chat gets no answer, but after it a "yes" no longer starts another round. */
function chat(server, act) {
  const { offer, isBlocked } = server.member(act.member);
  if (!isBlocked && offer?.channel === act.channel && act.id > offer.eventId) offer.hasChatted = true;
}
