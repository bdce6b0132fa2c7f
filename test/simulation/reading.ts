// Reads what the bot shows, in any of its languages. Of the source it takes only the sentences.

import { componentsOn } from '../../src/fake-discord/member.ts';
import { LANGUAGES } from '../../src/text/index.ts';

/** Stands for any number in a sentence. */
export const N = 987;

export function readMessage({ channel, interaction, message, modal, isEdit }, withNames) {
  const embeds = message?.embeds?.flatMap(({ title, description, footer }) => [title, description, footer?.text]) ?? [];
  const text = withNames([message?.content, ...embeds, modal?.components[0].label].filter(Boolean).join('\n'))
    .replace(/<(\/[\w -]+):\d+>/g, '`$1`')
    .replace(/<@&?(\w+)>/g, '@$1')
    .replace(/<#(#[\w-]+)>/g, '$1');
  const buttons = (message ? componentsOn(message) : []).filter(({ label }) => label);
  return {
    channel: withNames(channel.id),
    text,
    /** Each member's part of a merged message. */
    parts: text.split(/\n(?=@)/),
    buttons: buttons.map(({ label, custom_id }) => ({ label, id: withNames(custom_id) })),
    file: message?.files?.[0] && withNames(String(message.files[0].bytes)),
    pings: (message?.allowed_mentions?.users ?? []).map(withNames),
    replyTo: interaction?.id,
    isFollowUp: interaction?.isAcknowledged,
    isPublic: Boolean(message) && !message.onlyFor,
    isForm: Boolean(modal),
    isEdit,
  };
}

const patterns = new Map();

/** Matches a sentence in any language, with any number where it has `N`. */
function patternOf(sentence) {
  const wordings = LANGUAGES.map((language) => sentence(language));
  if (!patterns.has(wordings[0])) {
    const escaped = wordings.map((wording) => wording.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    patterns.set(wordings[0], new RegExp(escaped.join('|').replaceAll(String(N), '(\\d(?:[\\d.,]*\\d)?)'), 'g'));
  }
  return patterns.get(wordings[0]);
}

const toNumber = (digits) => Number(digits.replace(/\D/g, ''));

export const timesSaid = (text, sentence) => text.match(patternOf(sentence))?.length ?? 0;

export const says = (text, sentence) => timesSaid(text, sentence) > 0;

/** The numbers in the first such sentence. */
export function numbersIn(text, sentence) {
  const [match = []] = text.matchAll(patternOf(sentence));
  return match.slice(1).filter(Boolean).map(toNumber);
}

/** The ranges in bold. A liar's are left out, as any one of them may lack the secret. */
export const rangesIn = (text) =>
  [...text.replace(/(▒ |█\u00a0).*/g, '').matchAll(/\*\*([\d.,]+)–([\d.,]+)\*\*/g)].map(([, low, high]) => ({
    low: toNumber(low),
    high: toNumber(high),
  }));

/** A board's rows, such as "alice 50". */
export const rowsIn = (text) =>
  [...text.matchAll(/^(?:🥇|🥈|🥉|`#\d+`) ([a-z]+) · \*\*([\d.,]+)/gmu)].map(
    ([, name, score]) => `${name} ${toNumber(score)}`,
  );
