import { placeOf, type Row, SHOWN_PLACES } from '../game/board.ts';
import type { Mode } from '../game/rules.ts';
import { guildOf } from './guild.ts';
import { memberOf } from './members.ts';
import type { Outcome, Place } from './outcomes.ts';
import { type Actor, act, type Deps, type Turn } from './turn.ts';

export function showStandings(deps: Deps, actor: Actor, chosen: Mode | undefined): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const mode = chosen ?? (await memberOf(turn, actor.userId)).lastMode ?? guildOf(turn).lastWonMode ?? 'normal';
    const { rows } = (await turn.tx.get('board', mode)) ?? { rows: [] };
    const place = placeOf(rows, actor.userId) ?? 0;
    const ownRow = place > SHOWN_PLACES ? rows[place - 1] : undefined;
    const own = ownRow && { ...ownRow, place, name: actor.name };
    return { kind: 'standings', mode, top: await named(turn, rows.slice(0, SHOWN_PLACES)), own };
  });
}

export async function topOf(turn: Turn, mode: Mode): Promise<Place[]> {
  const { rows } = (await turn.tx.get('board', mode)) ?? { rows: [] };
  return named(turn, rows.slice(0, SHOWN_PLACES));
}

function named(turn: Turn, rows: readonly Row[]): Promise<Place[]> {
  return Promise.all(
    rows.map(async (row, index) => ({ ...row, place: index + 1, name: (await memberOf(turn, row.userId)).name })),
  );
}
