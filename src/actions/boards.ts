import { type Board, inWeek, placeOf, type Row, withRow } from '../game/board.ts';
import { weekOf } from '../game/calendar.ts';
import { isStreakAlive } from '../game/daily.ts';
import type { BoardId, Tally } from '../store/records.ts';
import { momentOf } from './guild.ts';
import { changeMember, memberOf } from './members.ts';
import type { Turn } from './turn.ts';

/** A board as it stands now. Weeks turn and streaks lapse here, on reading, so neither needs a timer. */
export async function boardOf(turn: Turn, id: BoardId): Promise<Board> {
  const board = (await turn.tx.get('board', id)) ?? { rows: [] };
  if (id.endsWith('-week')) return inWeek(board, weekOf(momentOf(turn)));
  if (id === 'daily') return { rows: board.rows.filter(({ wonOn }) => isStreakAlive(wonOn, momentOf(turn))) };
  return board;
}

/** Puts a row on a board, and returns its place if it has one. */
export async function rank(turn: Turn, id: BoardId, row: Row): Promise<number | undefined> {
  const board = await boardOf(turn, id);
  const rows = withRow(board.rows, row);
  turn.tx.put('board', id, { ...board, rows });
  return placeOf(rows, row.userId);
}

export async function tallyOf(turn: Turn, userId: string, id: BoardId): Promise<Tally | undefined> {
  return (await memberOf(turn, userId)).tallies[id];
}

export function saveTally(turn: Turn, userId: string, id: BoardId, tally: Tally): Promise<void> {
  return changeMember(turn, userId, ({ tallies }) => ({ tallies: { ...tallies, [id]: tally } }));
}

export const plus = (tally: Tally | undefined, score: number): Tally => ({
  score: (tally?.score ?? 0) + score,
  rounds: (tally?.rounds ?? 0) + 1,
});
