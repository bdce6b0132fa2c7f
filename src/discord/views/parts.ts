import { type Miss, type Range, sizeOf, type Verdict } from '../../game/range.ts';
import type { Text } from '../../text/index.ts';
import type { Button } from './view.ts';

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

/** The starting range, with the part that is still in play filled in. */
export function numberLine(start: Range, now: Range, text: Text): string {
  const first = Math.floor(((now.low - start.low) / sizeOf(start)) * LINE_CELLS);
  const end = Math.ceil(((now.high - start.low + 1) / sizeOf(start)) * LINE_CELLS);
  const bar = '░'.repeat(first) + '█'.repeat(end - first) + '░'.repeat(LINE_CELLS - end);
  return `\`${text.number(start.low)} ${bar} ${text.number(start.high)}\``;
}

/** Points the way to the secret. */
export const ARROWS: Readonly<Record<Verdict, string>> = { high: '⬇️', low: '⬆️' };

export const verdictLine = ({ guess, verdict }: Miss, text: Text): string =>
  `${ARROWS[verdict]} ${text.round.miss(guess, verdict)}`;

export const boldRange = (range: Range, text: Text): string => `**${text.range(range)}**`;

export const guessButton = (gameId: string, text: Text): Button => ({
  name: 'guess',
  args: [gameId],
  label: text.buttons.guess,
  style: 'main',
  isPersonal: true,
});

export const quitButton = (gameId: string, text: Text): Button => ({
  name: 'quit',
  args: [gameId],
  label: text.buttons.quit,
  style: 'plain',
  isPersonal: true,
});

export const playButtons = (gameId: string, text: Text): Button[] => [
  guessButton(gameId, text),
  quitButton(gameId, text),
];
