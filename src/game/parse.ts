/**
 * What a message means as a number. `malformed` is a number in a form that is not accepted, such as 2.5 or 1k. A value
 * with too many digits may be inexact or infinite, but it is then outside every game's range.
 */
export type ParsedNumber =
  { readonly kind: 'number'; readonly value: number } | { readonly kind: 'malformed' } | { readonly kind: 'chat' };

const CHAT: ParsedNumber = { kind: 'chat' };

// Unicode does not class these as digits.
const HAN_DIGITS = '〇一二三四五六七八九';
const ANY_NUMERAL = new RegExp(`[\\p{N}🔟${HAN_DIGITS}十]`, 'u');
const FOREIGN_DIGIT = new RegExp(`[^\\P{Nd}0-9]|[${HAN_DIGITS}]`, 'gu');
const DIGIT = /\p{Nd}/u;
const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu;
// Discord's emoji picker puts a space after each keycap.
const KEYCAP = /\u20e3(?: (?=\d\u20e3))?/gu;
const SPELLED_EMOJI = /<a?:\w{1,32}:\d{1,20}>|:[a-z][\w+-]{0,31}:|[#*]\u20e3/gi;
const CODE_FENCE = /^```[a-z]{1,12}\n/;
const STRUCK_OUT = /~~.+?~~/gs;
const PAIRED_MARKS = ['**', '__', '||', '`'];
// Quotes, headings, subtext and bullets need their space: "- 5" is a list item and "-5" is a negative number.
const LINE_MARK = /(?:>{1,3}|#{1,3}|-#|-)\s/y;
const OPENING = /[\s*_~`\\¿¡"'„\p{Ps}\p{Pi}]/u;
const CLOSING = /[\s*_~～`\\…"'\p{Terminal_Punctuation}\p{Pe}\p{Pi}\p{Pf}]/u;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/u;

/** Discord sends "/guess" as a plain message when a member types the command without picking it from the menu. */
const GUESS_WORD = /^\/?guess(?:\s+number(?:\s+value)?)?(?::|\s)/i;
const SIGN = /^[+\-−]/;
/** A long dash may be a bullet and not a minus sign. A negative number gives up, so the bot does not assume one. */
const LONG_DASH = /^[‒–—―]\s*/;
const POWER_OR_FRACTION = /[²³¹⁰⁴-⁹⁺⁻₀-₉¼-¾⅐-⅞]+/gu;
const WHOLE = [
  /^\d+$/,
  /^[1-9]\d{0,2}([,._ '’٬،])\d{3}(?:\1\d{3})*$/,
  /^[1-9]\d?([,._'’٬،])(?:\d\d\1)+\d{3}$/, // lakhs and crores
  /^[1-9]\d{0,3}(?:,\d{4}){2,}$/, // myriads; a single group would as likely be a decimal
];
const MALFORMED = [
  /^(?:\d*|\d{1,3}(?:[,. '’٬]\d{3})+)[.,٫]\d+$/,
  /^\d+(?:[.,]\d+)?(?:e[+-]?\d+|\^-?\d+| ?[kmb])$/i,
  /^0(?:x[\da-f]+|b[01]+|o[0-7]+)$/i,
  /^\d* ?\^$/,
  /^(?:十|\d+(?:\.\d+)?[十百千万亿])[\d十百千万亿零]*$/,
];

/** Reads a message as one whole number and nothing else. Every step is linear in the message's length. */
export function parseNumber(message: string): ParsedNumber {
  if (!ANY_NUMERAL.test(message)) return CHAT;
  const bare = bareText(message);
  const signed = toAscii(GUESS_WORD.test(bare) ? bareText(bare.replace(GUESS_WORD, '')) : bare);
  const digits = signed.replace(SIGN, '').replace(LONG_DASH, '');
  if (WHOLE.some((form) => form.test(digits))) {
    if (LONG_DASH.test(signed.replace(SIGN, ''))) return { kind: 'malformed' };
    const size = Number(digits.replace(/\D/g, ''));
    const isNegative = size > 0 && signed !== digits && signed[0] !== '+';
    return { kind: 'number', value: isNegative ? -size : size };
  }
  return MALFORMED.some((form) => form.test(digits)) ? { kind: 'malformed' } : CHAT;
}

const MENTION_OR_LINK = /<(?:[@#/]|t:)[^<>]*>|https?:\/\/\S+/gi;
const KEYCAP_EMOJI = /\d\ufe0f?\u20e3/gu;

/**
 * Whether a message has a number anywhere. Digits that are struck out, or in a mention, emoji or link, do not count.
 */
export const hasNumber = (message: string): boolean =>
  DIGIT.test(
    message.replace(STRUCK_OUT, '').replace(MENTION_OR_LINK, '').replace(KEYCAP_EMOJI, '').replace(SPELLED_EMOJI, ''),
  );

/**
 * Removes a message's formatting, its struck-out text and invisible characters, and the punctuation and emoji around
 * it.
 */
export function bareText(message: string): string {
  const visible = message
    .replace(INVISIBLE, '')
    .replace(STRUCK_OUT, '')
    .replace(SPELLED_EMOJI, '🙂')
    .replace(KEYCAP, '')
    .trim()
    .replace(CODE_FENCE, '```');
  return trimEnd(trimStart(PAIRED_MARKS.reduce(unpair, visible)).replace(/^🔟/u, '10'));
}

function unpair(text: string, mark: string): string {
  const pieces = text.split(mark);
  return pieces.length % 2 === 1 ? pieces.join('') : text;
}

// The two trims are loops because a pattern such as /\s+$/ is quadratic.
function trimStart(text: string): string {
  let start = 0;
  for (;;) {
    LINE_MARK.lastIndex = start;
    if (LINE_MARK.test(text)) start = LINE_MARK.lastIndex;
    else if (OPENING.test(text.charAt(start))) start++;
    else return text.slice(start);
  }
}

function trimEnd(text: string): string {
  const characters = [...text];
  const last = characters.findLastIndex((character) => !CLOSING.test(character) && !EMOJI.test(character));
  return characters.slice(0, last + 1).join('');
}

function toAscii(text: string): string {
  // Powers and fractions are replaced first, because normalising would turn 5² into 52.
  const plain = text.replace(POWER_OR_FRACTION, '^').normalize('NFKC');
  return plain.replace(FOREIGN_DIGIT, (digit) => String(valueOfDigit(digit)));
}

/** Unicode gives each script's digits 0 to 9 consecutive code points. Some of these sets directly follow another. */
function valueOfDigit(digit: string): number {
  if (HAN_DIGITS.includes(digit)) return HAN_DIGITS.indexOf(digit);
  const codePoint = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(codePoint - before - 1))) before++;
  return before % 10;
}
