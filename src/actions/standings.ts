import { type Period, placeOf, type Row, SHOWN_PLACES } from '../game/board.ts';
import type { Mode } from '../game/rules.ts';
import { boardIdOf, boardOf } from './boards.ts';
import { guildOf } from './guild.ts';
import { memberOf } from './members.ts';
import { type Outcome, type Place, refused } from './outcomes.ts';
import { type Actor, act, type Deps, type Scope } from './scope.ts';

export function showStandings(deps: Deps, actor: Actor, chosen?: Mode, period: Period = 'all'): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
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
      top: await named(scope, rows.slice(0, SHOWN_PLACES)),
      own: ownRow && { ...ownRow, place, name: actor.name },
      champion: championId && (await memberOf(scope, championId)).name,
    };
  });
}

export async function topOf(scope: Scope, mode: Mode): Promise<Place[]> {
  return named(scope, (await boardOf(scope, mode)).rows.slice(0, SHOWN_PLACES));
}

export function named(scope: Scope, rows: readonly Row[]): Promise<Place[]> {
  return Promise.all(
    rows.map(async (row, index) => ({ ...row, place: index + 1, name: (await memberOf(scope, row.userId)).name })),
  );
}
