import { isPlayerOf } from '../saved.ts';
import { isGuess, meaningOf } from './meaning.ts';

const positionOf = ({ used, range, ranges, turn, entries }) =>
  JSON.stringify([
    used,
    range,
    ranges,
    turn,
    Object.entries(entries)
      .map(([name, entry]) => [name, entry.used])
      .sort(),
  ]);

/** What a step did to the games, and why. */
export function storyOf(step, model) {
  const { act, before, after } = step;
  const later = (game) => after.games.find(({ key }) => key === game.key);
  const kept = before.games.filter(later);
  const story = {
    ...step,
    ...(act && meaningOf(step, model)),
    later,
    begun: after.games.filter((game) => !before.games.some(({ key }) => key === game.key)),
    played: kept.filter((game) => positionOf(game) !== positionOf(later(game))),
    pauseDaily: kept.filter((game) => !game.isAside && later(game).isAside),
    takenUp: kept.filter((game) => game.isAside && !later(game).isAside).map(later),
    forgotten: forgottenBy(act),
  };
  return {
    ...story,
    ended: before.games.filter((game) => !later(game)).map((game) => ({ game, cause: causeOf(game, story) })),
  };
}

/** A moderator may not name themselves. */
export const isStaff = ({ member, options }) => member === 'admin' || (member === 'mod' && options.member !== 'mod');

function forgottenBy(act) {
  if (act?.way !== 'button') return undefined;
  return { forget: act.member, erase: act.args[0] }[act.name];
}

/** With no other cause, a game's time must have run out, which a rule then checks. */
function causeOf(game, { act, meant, verdict, begun, forgotten, deletedChannel }) {
  if (game.channel === deletedChannel) return 'channel gone';
  if (!act) return 'time';
  if (begun.some(({ id }) => id === game.id)) return 'accepted';
  if (forgotten && isPlayerOf(game, forgotten)) return 'forgotten';
  if (isStaff(act) && ['stop', 'block'].includes(act.name)) {
    const { member } = act.options;
    const isNamed = member ? isPlayerOf(game, member) : !game.owner && game.channel === act.channel;
    if (isNamed && !(game.isAside && game.dueAt <= act.at)) return 'stopped';
  }
  if (isStaff(act) && act.name === 'call-off' && act.args[0] === game.id) return 'stopped';
  if (game !== meant) return 'time';
  if (verdict === 'quit') return 'quit';
  if (!isGuess(act) || verdict === 'free') return 'time';
  return verdict === 'hit' ? 'won' : game.kind === 'round' ? 'lost' : 'time';
}
