// Reads what the bot shows. A "sentence" is a function that picks words from a language, such as `(t) => t.race.won`.

import { MessageFlags } from 'discord.js';
import { componentsOn } from '../../src/fake-discord/member.ts';
import { LANGUAGES } from '../../src/text/index.ts';

/** In a sentence that is made into a pattern, these stand for any number and for any words. */
export const [N, ANY] = [987, 'ANY'];

export function readMessage({ interaction, message, modal, isEdit }, withNames) {
  const embeds = message?.embeds?.flatMap(({ title, description, footer }) => [title, description, footer?.text]) ?? [];
  const text = withNames([message?.content, ...embeds, modal?.components[0].label].filter(Boolean).join('\n'))
    .replace(/<(\/[\w -]+):\d+>/g, '`$1`')
    .replace(/<@&?(\w+)>/g, '@$1')
    .replace(/<#(#\w+)>/g, '$1');
  const controls = message ? componentsOn(message) : [];
  return {
    text,
    buttons: controls.filter(({ label }) => label).map(({ label, custom_id }) => ({ label, id: withNames(custom_id) })),
    menu: controls.find(({ options }) => options)?.options.map(({ value }) => value),
    file: message?.files?.[0] && withNames(String(message.files[0].bytes)),
    pings: (message?.allowed_mentions?.users ?? []).map(withNames),
    isSilent: Boolean(message?.flags & MessageFlags.SuppressNotifications),
    isFollowUp: interaction?.isAcknowledged,
    isPrivate: Boolean(message?.onlyFor),
    isForm: Boolean(modal),
    formId: modal?.custom_id,
    isEdit,
  };
}

/** The source of a pattern that matches any of the sentences, in any language. */
export function patternOf(...sentences) {
  const wordings = LANGUAGES.flatMap((language) => sentences.flatMap((sentence) => sentence(language)));
  return wordings
    .map((wording) => wording.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|')
    .replaceAll(String(N), '\\d[\\d.,]*')
    .replaceAll(ANY, '.+?');
}

const FOLLOWS_A_MENTION = patternOf((t) => t.race.begins);
const WINS_A_GIVEAWAY = patternOf((t) => t.giveaway.won);

/** A new part begins at a line that starts with a mention, or with the first words of a part that has none. */
const NEW_PART = new RegExp(
  `\\n(?=${[
    `@\\w+ (?!${WINS_A_GIVEAWAY})`,
    `(?<!(?:${WINS_A_GIVEAWAY}).*\\n)@`,
    patternOf((t) => [...Object.values(t.calledOff), `⚔️ ${t.duel.resumed}`, `📅 **${t.modes.daily} · `, '⚠️']),
    patternOf((t) => [`-# ${t.modes.race} · `, `-# ${t.modes.duel} · `]),
    `(?<!(?:${FOLLOWS_A_MENTION}).*\\n.*\\n)\\*\\*🏁`,
    `(?<!(?:${patternOf((t) => t.digest.streak(N))})\\n)🏆 \\*\\*(?:${patternOf((t) => t.digest.champions)})`,
    `🎁.*\\n(?:${patternOf((t) => t.giveaway.restored(ANY, ANY))})`,
  ].join('|')})`,
);

/** Splits a merged message into the answers and notices that it is made of. */
export const partsOf = (text) => text.split(NEW_PART);

export const toNumber = (digits) => Number(digits.replace(/\D/g, ''));

/** A board's rows, such as "alice 50", or "2026-12-21 alice 50" for a past week. */
export const rowsIn = (text) =>
  [...text.matchAll(/^(?:🥇|🥈|🥉|`#\d+`|`([\d-]{10})`) ([a-z]+) · \*\*([\d.,]+)/gmu)].map(
    ([, monday, name, score]) => `${monday ? `${monday} ` : ''}${name} ${toNumber(score)}`,
  );
