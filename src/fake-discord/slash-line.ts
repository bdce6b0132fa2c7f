import { type APIApplicationCommandOption as Option, ApplicationCommandOptionType as Type } from 'discord.js';

/** A value typed after a slash command. `option` is undefined if the value matches no option. */
export interface TypedValue {
  readonly option: Option | undefined;
  text: string;
  /** Where the value begins, after any `name:`. */
  readonly start: number;
}

export interface Choice {
  readonly name: string;
  readonly value: string | number;
}

export const isSubcommand = ({ type }: Option): boolean => type === Type.Subcommand || type === Type.SubcommandGroup;

export const optionsOf = (option: Option): readonly Option[] => ('options' in option && option.options) || [];

export const choicesOf = (option: Option | undefined): readonly Choice[] =>
  (option && 'choices' in option && option.choices) || [];

/** Normalizes text for matching, because people omit capitals and accents, and phones type curly apostrophes. */
export const normalized = (text: string): string =>
  text.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('’', "'").toLowerCase();

const beginsChoice = (option: Option | undefined, text: string): boolean =>
  choicesOf(option).some(({ name }) => normalized(name).startsWith(normalized(text)));

const isFreeText = (option: Option | undefined): boolean => option?.type === Type.String && !option.choices;

/**
 * Splits a line into option values, which are given by name or by position. A choice's name may contain spaces, and
 * free text continues until the next known `name:`.
 */
export function readValues(line: string, offered: readonly Option[]): TypedValue[] {
  const values: TypedValue[] = [];
  for (const { 0: word, index } of line.matchAll(/\S+/g)) {
    const last = values.at(-1);
    const named = offered.find(({ name }) => word.startsWith(`${name}:`));
    if (named) {
      const skipped = named.name.length + 1;
      values.push({ option: named, text: word.slice(skipped), start: index + skipped });
    } else if (
      last &&
      (last.text === '' || isFreeText(last.option) || beginsChoice(last.option, `${last.text} ${word}`))
    ) {
      last.text = line.slice(last.start, index + word.length).trim();
    } else {
      values.push({ option: /^[a-z]+:/.test(word) ? undefined : offered[values.length], text: word, start: index });
    }
  }
  return values;
}
