import { ComponentType, roleMention } from 'discord.js';
import type { Period } from '../game/board.ts';
import { mondayDateOf } from '../game/calendar.ts';
import { hasWeeklyBoard, MODES, type Mode, WEEKLY_MODES } from '../game/rules.ts';
import type { BoardPage, OutcomeOf, Place, Ranking, Standings } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { customId } from './custom-id.ts';
import { dotted, lines, plainText } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

type BoardName = Pick<BoardPage, 'mode' | 'period'>;

const MEDALS = ['🥇', '🥈', '🥉'];

export const placeTaken = (place: number | undefined, mode: Mode, text: Text): string | undefined =>
  place === undefined ? undefined : `${MEDALS[place - 1] ?? '🏅'} ${text.round.place(place, text.modes[mode])}`;

/** A weekly row says what its number is, because it is a total and not one round's score. */
function scoreWords(score: number, { mode, period }: BoardName, text: Text): string {
  if (period === 'all') return `**${text.number(score)}**`;
  return mode === 'daily' ? text.board.weeklyWins(score) : text.board.weeklyPoints(score);
}

export function rowLine(
  { place, week, name, score, guesses, max, rounds }: Place,
  board: BoardName,
  text: Text,
): string {
  const label = week === undefined ? (MEDALS[place - 1] ?? `\`#${place}\``) : `\`${mondayDateOf(week)}\``;
  return dotted(
    `${label} ${plainText(name)}`,
    score > 0 && scoreWords(score, board, text),
    guesses !== undefined && text.board.guesses(guesses),
    max !== undefined && text.range({ low: 1, high: max }),
    rounds !== undefined && text.board.wins(rounds),
  );
}

export const topLines = (top: readonly Place[], board: BoardName, text: Text): string =>
  top.map((place) => rowLine(place, board, text)).join('\n') || text.board.empty;

const titleOf = (mode: Mode, period: Period, text: Text): string =>
  `🏆 ${dotted(text.board.title(text.modes[mode]), period !== 'all' && text.periods[period])}`;

function moreButtons({ mode, period, nextPageAfter }: BoardPage, text: Text): Button[] {
  const args = [mode, period, String(nextPageAfter)];
  return nextPageAfter ? [{ name: 'more', args, label: text.buttons.more, style: 'plain' }] : [];
}

export const morePlacesView = (page: OutcomeOf<'more-places'>, { text }: Audience): View => ({
  card: { title: titleOf(page.mode, page.period, text), body: topLines(page.places, page, text) },
  buttons: moreButtons(page, text),
  isPrivate: true,
});

const rankingLines = ({ top, own }: Ranking, board: BoardName, text: Text): string =>
  lines(topLines(top, board, text), own && rowLine({ ...own, name: text.board.you }, board, text));

export function boardView(standings: Standings, { text, userId }: Audience): View {
  const { mode, period, top, week, champion, roleId } = standings;
  const rankedBy: Partial<Record<Mode | typeof period, string>> = { ...text.board.rankedBy };
  if (mode === 'daily') rankedBy.week = text.board.rankedBy.dailyWeek;
  return {
    card: {
      title: titleOf(mode, period, text),
      body: lines(
        period === 'past' && top.length === 0 ? text.board.noPastWeeks : rankingLines(standings, standings, text),
        week?.top[0] && `\n**${text.periods.week}**\n${rankingLines(week, { mode, period: 'week' }, text)}`,
        (champion !== undefined || roleId !== undefined) && '',
        champion !== undefined && `👑 ${text.board.champion(plainText(champion))}`,
        roleId && text.board.role(text.modes[mode], roleMention(roleId)),
        period !== 'past' &&
          hasWeeklyBoard(mode) &&
          `-# ${text.board.seePast(`\`/highscores mode:${mode} period:past\``)}`,
      ),
      footer: rankedBy[period] ?? rankedBy[mode],
    },
    buttons: moreButtons(standings, text),
    menu: {
      type: ComponentType.StringSelect,
      custom_id: customId('board', week ? [userId] : [userId, period]),
      placeholder: text.board.menu,
      options: (period === 'all' ? MODES : WEEKLY_MODES).map((value) => ({ label: text.modes[value], value })),
    },
  };
}
