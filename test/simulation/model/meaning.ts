// What a member's move means, and what it should do to that game.

import { holds, isPlayerOf, rangeFor, secretFor } from '../saved.ts';

export const isGuess = ({ name }) => ['number', 'submit', 'pick'].includes(name);

export function mayGuessIn(match, member) {
  if (match?.kind === 'giveaway') return match.hostId !== member;
  return match?.kind === 'race' || (match?.kind === 'duel' && isPlayerOf(match, member));
}

/** The game that a guess, a quit or a game's button is about, if any. */
export function gameMeant({ act, before, now }, model) {
  const { member, channel, way, name, args } = act;
  if (before.has('block', member) || (way === 'typed' && !act.couldPost)) return undefined;
  const round = before.roundOf(member);
  const open = before.matchIn(channel);
  const match = open?.kind === 'giveaway' && open.dueAt <= now ? undefined : open;

  if (way === 'button') {
    if (!['guess', 'submit', 'pick', 'quit', 'accept', 'decline'].includes(name)) return undefined;
    if (args.length === 0) return round;
    if (name === 'accept' || name === 'decline')
      return match?.key === `invitation ${args[0]}` && match.players[1] === member ? match : undefined;
    const aside =
      !round && model.mayStartIn(channel) && model.isTodays(before.asideOf(member)) && before.asideOf(member);
    const isOpenToThem = match && (mayGuessIn(match, member) || isPlayerOf(match, member));
    return [round, aside, isOpenToThem && match].find((game) => game?.id === args[0]);
  }
  const reachable = way === 'typed' && round?.channel !== channel ? undefined : round;
  if (name === 'quit') {
    const own = [reachable, match && isPlayerOf(match, member) && match].filter(Boolean);
    return way === 'typed' ? reachable : own[0];
  }
  if (name !== 'number') return undefined;
  if (match?.kind === 'duel' && isPlayerOf(match, member)) return match;
  if (round?.channel === channel) return round;
  if (model.lateNotes.get(member)?.channel === channel) return undefined;
  return mayGuessIn(match, member) ? match : reachable;
}

/** 'hit', 'miss' or 'free'. Undefined where the model leaves it to the bot. */
export function verdictOn({ member, value }, game, model) {
  if (value === undefined) return 'free';
  if (game.kind === 'round' && value < 0) return 'quit';
  if (game.kind === 'duel' && game.turn !== member) return 'free';
  if (game.kind === 'giveaway' && !model.giveaways.takes(game, member, value)) return 'free';
  if (value === secretFor(game, member)) return 'hit';
  if (!holds(rangeFor(game, member), value)) return game.rules?.endsOnStray ? 'miss' : 'free';
  return game.rules?.lieAmong ? undefined : 'miss';
}
