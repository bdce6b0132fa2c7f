import { ComponentType } from 'discord.js';
import type { Period } from '../game/board.ts';
import { MODES, type Mode, PRESET_MODES } from '../game/rules.ts';
import type { BoardPage, OutcomeOf, Place } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { customId } from './custom-id.ts';
import { dotted, lines, plainText } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

const MEDALS = ['🥇', '🥈', '🥉'];

export const placeTaken = (place: number | undefined, mode: Mode, text: Text): string | undefined =>
  place === undefined ? undefined : `${MEDALS[place - 1] ?? '🏅'} ${text.round.place(place, text.modes[mode])}`;

function rowLine({ place, name, score, guesses, max, rounds }: Place, text: Text): string {
  return dotted(
    `${MEDALS[place - 1] ?? `\`#${place}\``} ${plainText(name)}`,
    `**${text.number(score)}**`,
    guesses !== undefined && text.board.guesses(guesses),
    max !== undefined && text.range({ low: 1, high: max }),
    rounds !== undefined && text.board.wins(rounds),
  );
}

export const topLines = (top: readonly Place[], text: Text): string =>
  top.map((place) => rowLine(place, text)).join('\n') || text.board.empty;

const titleOf = (mode: Mode, period: Period, text: Text): string =>
  `🏆 ${dotted(text.board.title(text.modes[mode]), period === 'week' && text.periods.week)}`;

function moreButtons({ mode, period, hasMore }: BoardPage, shown: readonly Place[], text: Text): Button[] {
  const args = [mode, period, String(shown.at(-1)?.place)];
  return hasMore ? [{ name: 'more', args, label: text.buttons.more, style: 'plain' }] : [];
}

export const morePlacesView = (page: OutcomeOf<'more-places'>, { text }: Audience): View => ({
  card: { title: titleOf(page.mode, page.period, text), body: topLines(page.places, text) },
  buttons: moreButtons(page, page.places, text),
  isPrivate: true,
});

export function boardView(standings: OutcomeOf<'standings'>, { text, userId }: Audience): View {
  const { mode, period, top, week, own, champion } = standings;
  const rankedBy: Partial<Record<Mode | typeof period, string>> = text.board.rankedBy;
  return {
    card: {
      title: titleOf(mode, period, text),
      body: lines(
        topLines(top, text),
        own && `\n${rowLine({ ...own, name: text.board.you }, text)}`,
        week?.[0] && `\n**${text.periods.week}**\n${topLines(week, text)}`,
        champion !== undefined && `\n👑 ${text.board.champion(plainText(champion))}`,
      ),
      footer: rankedBy[period] ?? rankedBy[mode],
    },
    buttons: moreButtons(standings, top, text),
    menu: {
      type: ComponentType.StringSelect,
      custom_id: customId('board', week ? [userId] : [userId, period]),
      placeholder: text.board.menu,
      options: (period === 'week' ? PRESET_MODES : MODES).map((value) => ({ label: text.modes[value], value })),
    },
  };
}
