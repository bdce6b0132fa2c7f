import { type Period, placeOf, SHOWN_PLACES } from '../game/board.ts';
import type { Mode } from '../game/rules.ts';
import { boardIdOf, boardOf, named } from '../steps/boards.ts';
import { guildOf } from '../steps/guild.ts';
import { memberOf } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import { type Actor, act, type Deps } from '../steps/scope.ts';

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
