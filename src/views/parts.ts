import { channelMention, time } from 'discord.js';
import { type Miss, type Range, sizeOf, type Verdict } from '../game/range.ts';
import type { Text } from '../text/index.ts';
import type { Audience } from './view.ts';

const LINE_CELLS = 16;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

type Piece = string | false | undefined;

export const lines = (...pieces: Piece[]): string => pieces.filter((piece) => typeof piece === 'string').join('\n');

export const dotted = (...pieces: Piece[]): string => pieces.filter(Boolean).join(' · ');

/** Escapes what a member wrote, such as their name, so that Discord cannot format it, link it or break its line. */
export function plainText(written: string): string {
  const escaped = written
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '')
    .replace(/[\\*_~`|<>[\]()#@:/-]/g, '\\$&');
  return RIGHT_TO_LEFT.test(escaped) ? `\u2068${escaped}\u2069` : escaped;
}

export function shortened(written: string, length: number): string {
  const characters = [...written];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : written;
}

const EMOJI_OR_MENTION = /(<a?:\w{2,32}:\d{17,20}>|<(?:#|@[!&]?)\d{17,20}>)/;

/** Escapes a prize, except for custom emoji and mentions, which a host picks from Discord's own lists. */
export const prizeText = (prize: string): string =>
  prize
    .split(EMOJI_OR_MENTION)
    .map((piece, index) => (index % 2 === 1 ? piece : plainText(piece)))
    .join('');

/** Cuts a prize short, but never in the middle of an emoji or a mention. */
export function shortenedPrize(prize: string, length: number): string {
  if (prize.length <= length) return prize;
  const units = prize.split(EMOJI_OR_MENTION).flatMap((piece, index) => (index % 2 === 1 ? [piece] : [...piece]));
  while (units.join('').length >= length) units.pop();
  return `${units.join('')}…`;
}

/** A mark, and the ranges that it is drawn over. */
export type Layer = readonly [mark: string, ranges: readonly Range[]];

/** The starting range as a row of cells, with each layer drawn over those before it. */
export function drawRanges(start: Range, width: number, background: string, layers: readonly Layer[]): string {
  const cells: string[] = Array(width).fill(background);
  const placeOf = (value: number): number => ((value - start.low) / sizeOf(start)) * width;
  for (const [mark, ranges] of layers) {
    for (const { low, high } of ranges) cells.fill(mark, Math.floor(placeOf(low)), Math.ceil(placeOf(high + 1)));
  }
  return cells.join('');
}

export const withEnds = (start: Range, cells: string, text: Text): string =>
  `\`${text.number(start.low)} ${cells} ${text.number(start.high)}\``;

/** The starting range, with the part that is still in play filled in. */
export const numberLine = (start: Range, now: Range, text: Text): string =>
  withEnds(start, drawRanges(start, LINE_CELLS, '░', [['█', [now]]]), text);

/** Each arrow points towards the secret. */
export const ARROWS: Readonly<Record<Verdict, string>> = { high: '⬇️', low: '⬆️' };

export const verdictLine = ({ guess, verdict }: Miss, text: Text): string =>
  `${ARROWS[verdict]} ${text.round.miss(guess, verdict)}`;

/** Makes a relative timestamp, such as "in 2 minutes", which Discord translates and keeps up to date. */
export const fromNow = (at: number): string => time(new Date(at), 'R');

export const atAndFromNow = (at: number): string => `${time(new Date(at), 'f')} (${fromNow(at)})`;

export const boldRange = (range: Range, text: Text): string => `**${text.range(range)}**`;

export const channelList = (channelIds: readonly string[]): string => channelIds.map(channelMention).join(' ');

/** The first `most` items, with an ellipsis if there are more. */
export const listOf = (items: readonly string[], most: number): string =>
  items.slice(0, most).join(' ') + (items.length > most ? ' …' : '');

const CHANNELS_NAMED = 3;

/** Where to start a game, if that is not here. */
export function elsewhereLine({ text, playIn }: Audience): string | undefined {
  const channels = playIn();
  if (channels.length === 0) return undefined;
  return text.notes.wrongChannel(listOf(channels.map(channelMention), CHANNELS_NAMED));
}
