import { PERIODS, rowsIn } from '../game/board.ts';
import { MODES, type Mode } from '../game/rules.ts';
import { SOLE_ID } from '../records/index.ts';
import { RESET_COUNTS } from '../records/members.ts';
import { BOARD_IDS, boardIdOf, boardOf, withNames } from '../steps/boards.ts';
import { syncChampionRole } from '../steps/events/champion.ts';
import { changeGuild, guildOf } from '../steps/guild.ts';
import type { ExportedPlace, Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runAction, runStaffAction } from './run.ts';

/** Empties one mode's boards, or all boards. Raising a reset count invalidates members' tallies without a rewrite. */
export function resetBoards(deps: Deps, actor: Actor, mode: Mode | undefined): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'reset', options: mode }, async (scope) => {
    const counts = { ...guildOf(scope)[RESET_COUNTS] };
    for (const id of BOARD_IDS.filter((board) => !mode || board === mode || board === boardIdOf(mode, 'week'))) {
      scope.tx.delete('board', id);
      counts[id] = (counts[id] ?? 0) + 1;
    }
    if (!mode || mode === 'daily') scope.tx.delete('dailies', SOLE_ID);
    changeGuild(scope, { [RESET_COUNTS]: counts });
    await syncChampionRole(scope);
    return { kind: 'boards-reset', mode };
  });
}

export function exportBoards(deps: Deps, actor: Actor): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    const rows: Omit<ExportedPlace, 'name'>[] = [];
    await scope.tx.getMany('board', BOARD_IDS);
    for (const period of PERIODS) {
      for (const mode of MODES) {
        const id = boardIdOf(mode, period);
        if (id) rows.push(...rowsIn(await boardOf(scope, id), period).map((row) => ({ ...row, mode, period })));
      }
    }
    return { kind: 'exported', places: await withNames(scope, rows) };
  });
}
