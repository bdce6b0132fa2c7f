import { type Range, sizeOf, type Verdict } from '../../game/range.ts';
import type { Text } from '../../text/index.ts';
import type { Button, Scene } from './view.ts';

const LINE_CELLS = 16;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

type Piece = string | false | undefined;

export const lines = (...pieces: Piece[]): string => pieces.filter((piece) => typeof piece === 'string').join('\n');

export const dotted = (...pieces: Piece[]): string => pieces.filter(Boolean).join(' · ');

/** A member's name, with nothing left in it that Discord would format, link or let spill over its line. */
export function plainName(name: string): string {
  const escaped = name.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '').replace(/[\\*_~`|<>[\]()#@:/-]/g, '\\$&');
  return RIGHT_TO_LEFT.test(escaped) ? `\u2068${escaped}\u2069` : escaped;
}

/** Which of `cells` equal cells across a range holds a value. */
export const cellOf = (value: number, range: Range, cells: number): number =>
  Math.floor(((value - range.low + 0.5) / sizeOf(range)) * cells);

/** The starting range, with the part that is still in play filled in. */
export function numberLine(start: Range, now: Range, text: Text): string {
  const first = Math.floor(((now.low - start.low) / sizeOf(start)) * LINE_CELLS);
  const end = Math.ceil(((now.high - start.low + 1) / sizeOf(start)) * LINE_CELLS);
  const bar = '░'.repeat(first) + '█'.repeat(end - first) + '░'.repeat(LINE_CELLS - end);
  return `\`${text.number(start.low)} ${bar} ${text.number(start.high)}\``;
}

export const verdictLine = (guess: number, verdict: Verdict, text: Text): string =>
  `${verdict === 'high' ? '⬇️' : '⬆️'} ${text.round.miss(guess, verdict)}`;

export const boldRange = (range: Range, text: Text): string => `**${text.range(range)}**`;

export const howToGuess = ({ text, hearsTyping }: Scene): string =>
  hearsTyping() ? text.card.howToType : text.card.howToPress;

export const guessButton = (gameId: string, text: Text): Button => ({
  action: 'guess',
  args: [gameId],
  label: text.buttons.guess,
  style: 'main',
  isPersonal: true,
});

export const playButtons = (gameId: string, text: Text): Button[] => [
  guessButton(gameId, text),
  { action: 'quit', args: [gameId], label: text.buttons.quit, style: 'plain', isPersonal: true },
];
