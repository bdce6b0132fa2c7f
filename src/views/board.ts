import { ComponentType, roleMention } from 'discord.js';
import type { Period } from '../game/board.ts';
import { mondayDateOf } from '../game/calendar.ts';
import { MODES, type Mode, PRESET_MODES } from '../game/rules.ts';
import type { BoardPage, OutcomeOf, Place, Ranking, Standings } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { customId } from './custom-id.ts';
import { dotted, lines, plainText } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

const MEDALS = ['🥇', '🥈', '🥉'];

export const placeTaken = (place: number | undefined, mode: Mode, text: Text): string | undefined =>
  place === undefined ? undefined : `${MEDALS[place - 1] ?? '🏅'} ${text.round.place(place, text.modes[mode])}`;

export function rowLine({ place, week, name, score, guesses, max, rounds }: Place, text: Text): string {
  const label = week === undefined ? (MEDALS[place - 1] ?? `\`#${place}\``) : `\`${mondayDateOf(week)}\``;
  return dotted(
    `${label} ${plainText(name)}`,
    score > 0 && `**${text.number(score)}**`,
    guesses !== undefined && text.board.guesses(guesses),
    max !== undefined && text.range({ low: 1, high: max }),
    rounds !== undefined && text.board.wins(rounds),
  );
}

export const topLines = (top: readonly Place[], text: Text): string =>
  top.map((place) => rowLine(place, text)).join('\n') || text.board.empty;

const titleOf = (mode: Mode, period: Period, text: Text): string =>
  `🏆 ${dotted(text.board.title(text.modes[mode]), period !== 'all' && text.periods[period])}`;

function moreButtons({ mode, period, nextPageAfter }: BoardPage, text: Text): Button[] {
  const args = [mode, period, String(nextPageAfter)];
  return nextPageAfter ? [{ name: 'more', args, label: text.buttons.more, style: 'plain' }] : [];
}

export const morePlacesView = (page: OutcomeOf<'more-places'>, { text }: Audience): View => ({
  card: { title: titleOf(page.mode, page.period, text), body: topLines(page.places, text) },
  buttons: moreButtons(page, text),
  isPrivate: true,
});

const rankingLines = ({ top, own }: Ranking, text: Text): string =>
  lines(topLines(top, text), own && rowLine({ ...own, name: text.board.you }, text));

export function boardView(standings: Standings, { text, userId }: Audience): View {
  const { mode, period, top, week, champion, roleId } = standings;
  const rankedBy: Partial<Record<Mode | typeof period, string>> = text.board.rankedBy;
  return {
    card: {
      title: titleOf(mode, period, text),
      body: lines(
        period === 'past' && top.length === 0 ? text.board.noPastWeeks : rankingLines(standings, text),
        week?.top[0] && `\n**${text.periods.week}**\n${rankingLines(week, text)}`,
        (champion !== undefined || roleId !== undefined) && '',
        champion !== undefined && `👑 ${text.board.champion(plainText(champion))}`,
        roleId && text.board.role(text.modes[mode], roleMention(roleId)),
      ),
      footer: rankedBy[period] ?? rankedBy[mode],
    },
    buttons: moreButtons(standings, text),
    menu: {
      type: ComponentType.StringSelect,
      custom_id: customId('board', week ? [userId] : [userId, period]),
      placeholder: text.board.menu,
      options: (period === 'all' ? MODES : PRESET_MODES).map((value) => ({ label: text.modes[value], value })),
    },
  };
}
