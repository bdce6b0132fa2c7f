import { type Period, placeOf, SHOWN_PLACES } from '../game/board.ts';
import type { Mode } from '../game/rules.ts';
import { boardIdOf, boardOf, topOf, withNames } from '../steps/boards.ts';
import { guildOf } from '../steps/guild.ts';
import { memberOf } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runAction } from './run.ts';

const PLACES_IN_A_PAGE = 20;

/** If no period is chosen, this shows the all-time board followed by this week's. */
export function showBoard(deps: Deps, actor: Actor, chosen?: Mode, chosenPeriod?: Period): Promise<Outcome> {
  const period = chosenPeriod ?? 'all';
  return runAction(deps, actor, async (scope) => {
    const recent = [(await memberOf(scope, actor.userId)).lastMode, guildOf(scope).lastWonMode];
    const mode = chosen ?? recent.find((played) => played && boardIdOf(played, period)) ?? 'normal';
    const id = boardIdOf(mode, period);
    if (!id) return refused('no-weekly-board');

    const { rows, championId } = await boardOf(scope, id);
    const place = placeOf(rows, actor.userId) ?? 0;
    const ownRow = place > SHOWN_PLACES ? rows[place - 1] : undefined;
    return {
      kind: 'standings',
      mode,
      period,
      top: await withNames(scope, rows.slice(0, SHOWN_PLACES)),
      week: chosenPeriod ? undefined : await topOf(scope, boardIdOf(mode, 'week')),
      own: ownRow && { ...ownRow, place, name: actor.name },
      hasMore: rows.length > SHOWN_PLACES,
      champion: championId && (await memberOf(scope, championId)).name,
    };
  });
}

/** Shows the page of a board that follows the first `after` places. */
export function showMorePlaces(deps: Deps, actor: Actor, mode: Mode, period: Period, after: number): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    const id = boardIdOf(mode, period);
    if (!id) return refused('no-weekly-board');
    const { rows } = await boardOf(scope, id);
    const end = after + PLACES_IN_A_PAGE;
    const places = await withNames(scope, rows.slice(after, end), after);
    if (places.length === 0) return refused('no-more-places');
    return { kind: 'more-places', mode, period, places, hasMore: rows.length > end };
  });
}
