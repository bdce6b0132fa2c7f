import { holds, isPlayerOf, rangeFor, secretFor } from '../saved.ts';

// What a member's move means, and what it should do to that game.

export const isGuess = ({ name }) => ['number', 'submit', 'pick'].includes(name);

/** The buttons, menus and forms that name a game. */
export const OF_A_GAME = ['guess', 'submit', 'pick', 'quit', 'give-up', 'accept', 'decline'];

function mayGuessIn(match, member) {
  return match?.kind === 'race' || (match?.kind === 'duel' && isPlayerOf(match, member));
}

/** The game that a move is about, if any, and its `verdict`: 'hit', 'miss', 'free', 'quit', or none for the bot to say. */
export function meaningOf({ act, before }, model) {
  const { member, channel, way, name } = act;
  if (before.has('block', member) || (way === 'typed' && !act.couldPost)) return {};
  const match = before.matchIn(channel);
  const round = before.roundOf(member);
  const notes = round && model.notes.get(round.key);
  const at = { act, before, model, round, match, notes, joinable: mayGuessIn(match, member) ? match : undefined };
  at.isInGracePeriod = way !== 'button' && notes?.spared?.channel === channel && notes.spared.until > act.at;

  if (way === 'button') return OF_A_GAME.includes(name) ? withVerdict(gameOfButton(at), at) : {};
  if (name === 'quit') return withVerdict(gameToQuit(at), at);
  if (name !== 'number') return {};
  const game = gameOfNumber(at);
  // A number that was typed before a game began, or before its player's round there ended, was not for it.
  const offer = before
    .all('offer')
    .find(({ id, data }) => id === member && data.channelId === channel && data.dueAt > act.at);
  if (way === 'typed' && offer?.data.seen[0] > act.id) return {};
  const lateNote = !game && model.lateNoteFor(member, channel);
  if (lateNote) return { lateNote };
  if (!game && match?.kind === 'giveaway') return { isNotEntered: true };
  return way === 'typed' && game?.seen[0] > act.id ? { isOutdated: true } : withVerdict(game, at);
}

function gameOfButton({ act: { member, channel, name, args }, before, model, round, match, joinable }) {
  if (args.length === 0) return round;
  const invitation = match?.kind === 'invitation' && match.id === args[0] ? match : undefined;
  if (name === 'accept' || name === 'decline') return invitation?.players[1] === member ? invitation : undefined;
  const aside = !round && model.mayStartIn(channel) && model.isTodays(before.asideOf(member)) && before.asideOf(member);
  return [
    round,
    aside,
    joinable,
    match?.kind === 'giveaway' && match.hostId !== member && match,
    invitation?.players.includes(member) && invitation,
  ].find((game) => game?.id === args[0]);
}

function gameOfNumber({ act: { channel, way }, round, match, notes, joinable }) {
  if (joinable?.kind === 'duel') return joinable;
  if (joinable?.kind === 'race' && notes?.racingIn.has(channel)) return joinable;
  if (round?.channel === channel) return round;
  return joinable ?? (way === 'typed' || match?.kind === 'giveaway' ? undefined : round);
}

function gameToQuit(at) {
  const { member, channel, way } = at.act;
  const own = at.before.games.filter(
    (game) => !game.isAside && isPlayerOf(game, member) && (game.kind !== 'invitation' || game.players[0] === member),
  );
  const [game] = own;
  if (own.length !== 1) return undefined;
  if (game.kind === 'invitation') return game.channel === channel ? game : undefined;
  const isInDoubt = game.kind === 'duel' ? way === 'typed' : at.isInGracePeriod;
  return game === gameOfNumber(at) && !isInDoubt ? game : undefined;
}

function withVerdict(meant, at) {
  if (!meant) return {};
  const isInGracePeriod = meant.kind === 'round' && at.isInGracePeriod;
  const isNamed = Boolean(meant.kind === 'round' ? at.joinable : at.round);
  return { meant, isInGracePeriod, isNamed, verdict: isInGracePeriod ? 'free' : verdictOn(meant, at) };
}

function verdictOn(game, { act, before, model, joinable }) {
  const { member, channel, name, value } = act;
  if (name === 'give-up' || name === 'decline') return 'quit';
  const quitting = game.isDaily || game.kind === 'race' || game.kind === 'giveaway' ? 'free' : 'quit';
  if (name === 'quit') return quitting;
  if (!isGuess(act) || value === undefined) return name === 'accept' ? undefined : 'free';
  if (game.kind === 'round' && value < 0) return joinable ? 'free' : quitting;
  if (game.kind === 'duel' && game.turn !== member) return 'free';
  if (game.kind === 'giveaway') {
    const isTaken = model.mayEnter(game, act) && model.giveaways.takes(game, member, value) && holds(game.range, value);
    return isTaken ? 'miss' : 'free';
  }
  if (value === secretFor(game, member)) return 'hit';
  if (holds(rangeFor(game, member), value)) return game.rules?.lieAmong ? undefined : 'miss';
  const isBesideOpenGame =
    ['race', 'giveaway'].includes(before.matchIn(channel)?.kind) || before.has('standing', channel);
  return game.rules?.endsOnStray && game.channel === channel && !joinable && !isBesideOpenGame ? 'miss' : 'free';
}
