// Which game a guess or a quit is for, and what it does there.

import { POINTER, privately, refusal, refusalIfMuted } from './answers.ts';
import { callOffInvitation, guessInDuel, rivalOf, winDuel } from './duels.ts';
import { guessInGiveaway, pointToButton, refusalToEnter } from './giveaways.ts';
import { guessInRace } from './races.ts';
import { endRound, loseOldPausedDaily, timedOutAnswer } from './round-endings.ts';
import { isPossible } from './round-positions.ts';
import { about, guessInRound, quitRound, resumeDaily, startRound } from './rounds.ts';
import { admits, gamesOf, listing, noGame, statusAnswer, timedOutOf } from './status.ts';

/** The race or duel here in which a member's numbers could count. */
export function matchToGuessIn(server, { member, channel }) {
  const { match } = server.channel(channel);
  return ['race', 'duel'].includes(match?.kind) && admits(match, member) ? match : undefined;
}

function gameOfNumber(server, act) {
  const { round } = server.member(act.member);
  const match = matchToGuessIn(server, act);
  if (match && (match.kind === 'duel' || (round?.racingIn.has(act.channel) && !round.isUndecided))) return match;
  if (round?.channel === act.channel) return round;
  const reachesElsewhere = act.way !== 'typed' && server.channel(act.channel).match?.kind !== 'giveaway';
  return match ?? (reachesElsewhere ? round : undefined);
}

const isInGracePeriod = (server, act, { grace, forfeitedIn }) =>
  (grace?.channel === act.channel && grace.until > server.now) || forfeitedIn?.has(act.channel);

/** The race beside this round, if its player has not chosen between the two. */
function undecidedRace(server, act, { isUndecided, channel }) {
  const match = matchToGuessIn(server, act);
  return isUndecided && channel === act.channel && match?.kind === 'race' ? match : undefined;
}

function askWhichGame(server, { value }, round, race) {
  round.waiting = value;
  server.reached('questions about which game is meant');
  return privately((t) => [t.round.whichGame(value), t.round.choiceLasts], {
    buttons: [`choose:${round.rules.mode}`, 'choose:race'],
    games: [round, race],
  });
}

export function chooseGame(server, act) {
  const { round } = server.member(act.member);
  const [mode] = act.args;
  if (round?.waiting === undefined || round.channel !== act.channel)
    return statusAnswer(server, act, 'no-number-waiting');
  const game = mode === 'race' ? matchToGuessIn(server, act) : round;
  if (mode === 'race' && game?.kind !== 'race') return statusAnswer(server, act, 'game-over');
  if (mode !== 'race' && mode !== round.rules.mode) return statusAnswer(server, act, 'not-your-round');
  server.reached('waiting numbers played');
  return guessIn(server, { ...act, value: round.waiting }, game);
}

/** A message that was typed before a game began was not for it, however late Discord delivers it. */
const isFromBefore = (act, game) => act.way === 'typed' && act.id < game.firstEventId;

function guessIn(server, act, game) {
  if (game.kind !== 'round')
    return { race: guessInRace, duel: guessInDuel, giveaway: guessInGiveaway }[game.kind](server, act, game);
  const match = matchToGuessIn(server, act);
  if (match) server.reached('guesses beside a second game');
  return guessInRound(server, act, game, {
    match,
    isInGracePeriod: act.way !== 'button' && isInGracePeriod(server, act, game),
  });
}

/** A number that was typed, or sent by command. */
export function guessNumber(server, act) {
  const member = server.member(act.member);
  const game = gameOfNumber(server, act);
  const timedOut = timedOutOf(server, act.member);
  const hasTimedOutHere = timedOut?.channel === act.channel;
  if (hasTimedOutHere) member.timedOut = undefined;
  const race = game && act.value !== undefined && undecidedRace(server, act, game);
  const meant = race && !isPossible(game, act.value) ? race : game;
  if (meant && isFromBefore(act, meant)) return undefined;
  if (meant) return race && meant !== race ? askWhichGame(server, act, game, race) : guessIn(server, act, meant);

  if (hasTimedOutHere) {
    server.reached('late numbers told');
    return timedOutAnswer(timedOut);
  }
  if (member.paused?.channel === act.channel && !member.paused.wasTold) {
    member.paused.wasTold = true;
    return privately((t) => t.daily.aside);
  }
  const { match } = server.channel(act.channel);
  if (match?.kind === 'giveaway' && act.value !== undefined) return pointToButton(server, match);
  return act.way === 'typed' ? undefined : noGame(server, act);
}

/** Runs `use` on the game whose button this is, or answers that the button is stale. */
function withGameOfButton(server, act, use) {
  const [id] = act.args;
  const member = server.member(act.member);
  const isResumed = id !== undefined && member.paused?.id === id;
  const resumed = isResumed && resumeDaily(server, act);
  if (resumed && !resumed.changed) return resumed;
  if (member.round && (id ?? member.round.id) === member.round.id) return use(member.round, isResumed);
  const { match } = server.channel(act.channel);
  if (id && match?.id === id && admits(match, act.member)) return use(match);

  const { lastRound } = member;
  if (lastRound?.ending === 'timed out' && (id ? id === lastRound.id : !member.paused))
    return timedOutAnswer(lastRound);
  if (!id) return noGame(server, act);
  if (match?.id === id && match.host === act.member) return refusal('own-giveaway');
  const isOpen = [match, ...server.members.flatMap(({ round, paused }) => [round, paused])].some(
    (game) => game?.id === id,
  );
  server.reached(isOpen ? "presses of another member's button" : 'presses of an old button');
  return statusAnswer(server, act, isOpen ? 'not-your-round' : 'game-over');
}

export const guessByButton = (server, act) =>
  withGameOfButton(server, act, (game) =>
    game.kind === 'invitation' ? noGame(server, act) : guessIn(server, act, game),
  );

export function openForm(server, act) {
  return withGameOfButton(server, act, (game, isResumed) => {
    const refused =
      game.kind === 'giveaway'
        ? refusalToEnter(server, act, game)
        : game.kind === 'race' && refusalIfMuted(server, act);
    const range = game.range ?? game.ranges[game.players.indexOf(act.member)];
    const form = { says: (t) => t.card.modalLabel(range), isForm: true };
    return refused || (isResumed ? { ...form, ...about(game), ifReplyFails: listing(server, act, [game]) } : form);
  });
}

function quitGame(server, act, game) {
  if (game.kind === 'round') return quitRound(server, act, game);
  if (game.kind === 'duel') return winDuel(server, game, rivalOf(game, act.member), 'quit');
  if (game.kind !== 'invitation') return refusal('race-has-no-quit');
  return callOffInvitation(server, game, game.players[0] === act.member ? 'withdrawn' : 'declined');
}

export const quitByButton = (server, act) => withGameOfButton(server, act, (game) => quitGame(server, act, game));

export const giveUpDaily = (server, act) =>
  withGameOfButton(server, act, (game) => endRound(server, act, game, 'quit'));

/** Quitting acts at once only if there is no doubt about the game. */
export function quit(server, act) {
  const isTyped = act.way === 'typed';
  const meant = gameOfNumber(server, act);
  const mayQuit = ({ kind, players }) =>
    kind === 'round' || kind === 'duel' || (kind === 'invitation' && players[0] === act.member);
  const games = gamesOf(server, act).filter(mayQuit);
  const [game] = games;
  if (isTyped && (!game || !(meant || games.some(({ channel }) => channel === act.channel)))) return undefined;
  if (!game) return meant ? quitGame(server, act, meant) : noGame(server, act);
  const isMeant = game.kind === 'invitation' ? game.channel === act.channel : game === meant;
  const isInDoubt =
    game.kind === 'duel' ? isTyped : isInGracePeriod(server, act, game) || undecidedRace(server, act, game);
  if (games.length === 1 && isMeant && !isInDoubt) return quitGame(server, act, game);
  server.reached('questions about which game to quit');
  return { ...listing(server, act, games, (t) => t.notes.quitWhich), games };
}

export function typeMessage(server, act) {
  const member = server.member(act.member);
  const channel = server.channel(act.channel);
  if (!channel.canPost(server.now)) {
    // A number that cannot be answered is not judged, and its game gets its time again.
    const isCertain = !member.isBlocked && Boolean(gameOfNumber(server, act));
    if (act.value !== undefined) channel.noteFailure(server.now, { isCertain });
    return undefined;
  }
  const pointer = act.isAddressed ? POINTER : undefined;
  if (member.isBlocked) return pointer;
  const { offer } = member;
  if (offer?.channel === act.channel && offer.until > server.now) {
    if (act.id < offer.eventId) return undefined;
    const isTaken = act.name === 'y' || (act.name === 'yes' && !offer.hasChatted);
    offer.hasChatted = true;
    if (isTaken || act.name === 'n') member.offer = undefined;
    if (isTaken) return startRound(server, act, offer.rules);
    if (act.name === 'n') return undefined;
  }
  if (act.name === 'quit' || act.name === 'number') loseOldPausedDaily(server, member);
  if (act.isAddressed && act.name === 'is it 20?' && gameOfNumber(server, act)) return guessNumber(server, act);
  return { quit, number: guessNumber }[act.name]?.(server, act) ?? pointer;
}
