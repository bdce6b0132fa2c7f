import type { Mode } from '../game/rules.ts';
import type { Opening } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { topLines } from './board.ts';
import { lines } from './parts.ts';
import type { Audience, Card } from './view.ts';

const ICONS: Partial<Record<Mode | 'giveaway', string>> = {
  giveaway: '🎁',
  liar: '🤥',
  daily: '📅',
  race: '🏁',
  duel: '⚔️',
};

export const cardOf = (mode: Mode | 'giveaway', body: string, fingerprint: string, text: Text): Card => ({
  title: `${ICONS[mode] ?? '🎯'} ${text.modes[mode]}`,
  body,
  footer: text.card.fingerprint(fingerprint),
});

export const howToGuess = ({ text, canType }: Audience): string =>
  canType() ? text.card.howToType : text.card.howToPress;

/** The card that starts any game. `rules` are the lines that differ by mode. */
export const startCard = (mode: Mode, rules: string, { top, period, fingerprint }: Opening, text: Text): Card =>
  cardOf(
    mode,
    lines(
      rules,
      '',
      `**${period === 'week' ? text.periods.week : text.card.top}**`,
      topLines(top, { mode, period }, text),
    ),
    fingerprint,
    text,
  );
