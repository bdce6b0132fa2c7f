import {
  type Board,
  BY_SCORE_THEN_GUESSES,
  inWeek,
  type Period,
  placeOf,
  type RankedRow,
  type Row,
  ranked,
  SHOWN_PLACES,
  without,
  withRow,
} from '../game/board.ts';
import { hasWeeklyBoard, MODES, type Mode, WEEKLY_MODES } from '../game/rules.ts';
import { isStreakAlive, type MustWin, streakStateOn } from '../game/streaks.ts';
import { type BoardId, RESET_COUNT, RESET_COUNTS, type Tally } from '../records/members.ts';
import { removeFromDailies } from './events/dailies.ts';
import { guildOf, todayOf } from './guild.ts';
import { changeMember, isBlocked, memberOf } from './members.ts';
import type { Place } from './outcomes.ts';
import type { Scope } from './scope.ts';

/** Returns undefined if the mode has no board for the period. */
export function boardIdOf(mode: Mode, period: Period): BoardId | undefined {
  if (period === 'all') return mode;
  return hasWeeklyBoard(mode) ? `${mode}-week` : undefined;
}

const WEEKLY_BOARD_IDS = WEEKLY_MODES.map((mode) => `${mode}-week` as const);
export const BOARD_IDS: readonly BoardId[] = [...MODES, ...WEEKLY_BOARD_IDS];

/**
 * Returns a board as it stands today, with a finished week or broken streaks taken off it, so that neither needs a
 * timer. This saves nothing. The stored board catches up when it is next written.
 */
export async function boardOf(scope: Scope, id: BoardId): Promise<Board> {
  const board = (await scope.tx.get('board', id)) ?? { rows: [] };
  if (id.endsWith('-week')) return inWeek(board, todayOf(scope), (userId) => isBlocked(scope, userId));
  if (id !== 'daily') return board;
  const today = todayOf(scope);
  const guild = guildOf(scope);
  return {
    rows: board.rows.filter(({ userId, wonOn }) => isStreakAlive(wonOn, streakDayOf(scope, userId, today), guild)),
  };
}

/** Call this before a block changes, so that a week which is over is ranked by who was blocked when it ended. */
export async function saveEndedWeeks(scope: Scope): Promise<void> {
  for (const id of WEEKLY_BOARD_IDS) {
    const stored = await scope.tx.get('board', id);
    if (stored) scope.tx.putIfChanged('board', id, stored, await boardOf(scope, id));
  }
}

/** The day to check a member's streak against. A daily that is still open after midnight can still extend it. */
const streakDayOf = ({ tx }: Scope, userId: string, today: number): number =>
  Math.min(tx.live('round', userId)?.dailyOf ?? today, today);

/** A member's streak as it stands. A daily that they have lost today already counts as a day without a win. */
export async function streakOf(scope: Scope, userId: string): Promise<{ days: number; mustWin?: MustWin }> {
  const { score = 0, wonOn } = (await tallyOf(scope, userId, 'daily')) ?? {};
  const day = streakDayOf(scope, userId, todayOf(scope));
  const isPlayed = (await memberOf(scope, userId)).lastDaily === day;
  const state = streakStateOn(isPlayed ? day + 1 : day, wonOn, guildOf(scope));
  if (state === 'at-stake') return { days: score, mustWin: isPlayed ? 'next' : 'today' };
  return { days: state === 'safe' ? score : 0 };
}

/** Puts a row on a board, and returns its place if it has one. */
export async function rank(scope: Scope, id: BoardId, row: Row): Promise<number | undefined> {
  const board = await boardOf(scope, id);
  const rows = withRow(board.rows, row, id === 'daily-week' ? BY_SCORE_THEN_GUESSES : undefined);
  scope.tx.put('board', id, { ...board, rows });
  return placeOf(rows, row.userId);
}

/** Removes a member from every board and from the daily results. If they were a champion, nobody replaces them. */
export async function removeFromBoards(scope: Scope, userId: string): Promise<void> {
  const { tx } = scope;
  await removeFromDailies(scope, userId);
  for (const id of BOARD_IDS) {
    const stored = await tx.get('board', id);
    if (!stored || !placeOf([...stored.rows, ...(stored.past ?? [])], userId)) continue;
    // `boardOf` starts the new week before the row is removed, or last week's runner-up would become champion.
    const { rows, week, past } = await boardOf(scope, id);
    tx.put('board', id, { rows: without(rows, userId), week, past: past && without(past, userId) });
  }
}

export async function tallyOf(scope: Scope, userId: string, id: BoardId): Promise<Tally | undefined> {
  const tally = (await memberOf(scope, userId)).tallies[id];
  return tally?.[RESET_COUNT] === guildOf(scope)[RESET_COUNTS][id] ? tally : undefined;
}

/** A member's tally for the week that the board is in. */
export async function weeklyTallyOf(scope: Scope, userId: string, id: BoardId): Promise<Tally> {
  const [{ week }, tally] = [await boardOf(scope, id), await tallyOf(scope, userId, id)];
  return tally && tally.week === week ? tally : { score: 0, rounds: 0, week };
}

export function saveTally(scope: Scope, userId: string, id: BoardId, tally: Tally): Promise<void> {
  const saved = { ...tally, [RESET_COUNT]: guildOf(scope)[RESET_COUNTS][id] };
  return changeMember(scope, userId, ({ tallies }) => ({ tallies: { ...tallies, [id]: saved } }));
}

export const plus = (tally: Tally | undefined, score: number): Tally => ({
  week: tally?.week,
  score: (tally?.score ?? 0) + score,
  rounds: (tally?.rounds ?? 0) + 1,
});

export async function topOf(scope: Scope, id: BoardId | undefined): Promise<Place[]> {
  return id ? withNames(scope, ranked((await boardOf(scope, id)).rows.slice(0, SHOWN_PLACES))) : [];
}

export async function withNames<R extends RankedRow>(scope: Scope, rows: readonly R[]): Promise<(R & Place)[]> {
  const members = await scope.tx.getMany(
    'member',
    rows.map(({ userId }) => userId),
  );
  return rows.map((row, index) => ({ ...row, name: members[index]?.name ?? '' }));
}
