import { ComponentType } from 'discord.js';
import type { Place, Standings } from '../../actions/outcomes.ts';
import { MODES } from '../../game/rules.ts';
import type { Text } from '../../text/index.ts';
import { customId } from '../custom-id.ts';
import { dotted, lines, plainName } from './parts.ts';
import type { Scene, View } from './view.ts';

const MEDALS = ['🥇', '🥈', '🥉'];

export const medalFor = (place: number): string | undefined => MEDALS[place - 1];

function rowLine({ place, name, score, guesses, max, rounds }: Place, text: Text): string {
  return dotted(
    `${medalFor(place) ?? `\`#${place}\``} ${plainName(name)}`,
    `**${text.number(score)}**`,
    guesses !== undefined && text.board.guesses(guesses),
    max !== undefined && text.range({ low: 1, high: max }),
    rounds !== undefined && text.board.wins(rounds),
  );
}

export const topLines = (top: readonly Place[], text: Text): string =>
  top.map((place) => rowLine(place, text)).join('\n') || text.board.empty;

export function standingsView({ mode, top, own }: Standings, { text, userId }: Scene): View {
  return {
    card: {
      title: `🏆 ${text.board.title(text.modes[mode])}`,
      body: lines(topLines(top, text), own && `\n${rowLine({ ...own, name: text.board.you }, text)}`),
    },
    menu: {
      type: ComponentType.StringSelect,
      custom_id: customId('board', [userId]),
      placeholder: text.board.menu,
      options: MODES.map((value) => ({ label: text.modes[value], value })),
    },
  };
}
