import { championOf, type Period, type RankedRow, ranked, rowsIn, SHOWN_PLACES } from '../game/board.ts';
import { hasWeeklyBoard, type Mode, WEEKLY_MODES } from '../game/rules.ts';
import type { BoardId } from '../records/members.ts';
import { boardIdOf, boardOf, withNames } from '../steps/boards.ts';
import { guildOf } from '../steps/guild.ts';
import { memberOf } from '../steps/members.ts';
import { type Outcome, type Ranking, refused } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { runAction } from './run.ts';

const PLACES_IN_A_PAGE = 20;

/** If no period is chosen, this shows the all-time board followed by this week's. */
export function showBoard(deps: Deps, actor: Actor, chosen?: Mode, chosenPeriod?: Period): Promise<Outcome> {
  const period = chosenPeriod ?? 'all';
  return runAction(deps, actor, async (scope) => {
    const mode = chosen ?? (await usualMode(scope, actor.userId, period));
    const id = boardIdOf(mode, period);
    if (!id) return refused('no-weekly-board');

    const rows = await listedRows(scope, id, period);
    const weekId = chosenPeriod === undefined || chosenPeriod === 'week' ? boardIdOf(mode, 'week') : undefined;
    const weekly = weekId ? await boardOf(scope, weekId) : { rows: [] };
    const championId = championOf(weekly);
    const { champion } = guildOf(scope);
    return {
      kind: 'standings',
      mode,
      period,
      ...(await rankingOf(scope, rows, period === 'past' ? undefined : actor.userId)),
      week: chosenPeriod ? undefined : await rankingOf(scope, ranked(weekly.rows), actor.userId),
      nextPageAfter: rows.length > SHOWN_PLACES ? SHOWN_PLACES : undefined,
      champion: championId && (await memberOf(scope, championId)).name,
      roleId: champion?.mode === mode ? champion.roleId : undefined,
    };
  });
}

/** The mode to show if none was chosen. Past weeks are shown for a mode that has some, if any has. */
async function usualMode(scope: Scope, userId: string, period: Period): Promise<Mode> {
  const { lastWonMode, champion } = guildOf(scope);
  const recent = [(await memberOf(scope, userId)).lastMode, lastWonMode, 'normal' as const];
  for (const mode of period === 'past' ? [champion?.mode, ...recent, ...WEEKLY_MODES].filter(hasWeeklyBoard) : []) {
    if ((await listedRows(scope, `${mode}-week`, period)).length > 0) return mode;
  }
  return recent.find((mode) => mode && boardIdOf(mode, period)) ?? 'normal';
}

/** Shows the page of a board that follows the first `after` places. */
export function showMorePlaces(deps: Deps, actor: Actor, mode: Mode, period: Period, after: number): Promise<Outcome> {
  return runAction(deps, actor, async (scope) => {
    const id = boardIdOf(mode, period);
    if (!id) return refused('no-weekly-board');
    const rows = await listedRows(scope, id, period);
    const end = after + PLACES_IN_A_PAGE;
    const places = await withNames(scope, rows.slice(after, end));
    if (places.length === 0) return refused('no-more-places');
    return { kind: 'more-places', mode, period, places, nextPageAfter: rows.length > end ? end : undefined };
  });
}

/** Of each past week, only the champion is listed. */
async function listedRows(scope: Scope, id: BoardId, period: Period): Promise<RankedRow[]> {
  return rowsIn(await boardOf(scope, id), period).filter(({ place }) => period !== 'past' || place === 1);
}

async function rankingOf(scope: Scope, rows: readonly RankedRow[], callerId: string | undefined): Promise<Ranking> {
  const own = rows.slice(SHOWN_PLACES).find(({ userId }) => userId === callerId);
  return { top: await withNames(scope, rows.slice(0, SHOWN_PLACES)), own };
}
