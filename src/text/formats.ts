import type { Range } from '../game/range.ts';

export interface Formats {
  number(value: number): string;
  signed(value: number): string;
  range(range: Range): string;
  /** Formats a time in minutes, or in seconds if it is not a whole number of minutes. */
  duration(ms: number): string;
  /** Joins items with commas and "and". */
  list(items: readonly string[]): string;
  /** The date in UTC. */
  date(date: Date): string;
  /** A number and its noun. `other` stands in for any plural form that is not given. */
  count(value: number, forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }): string;
}

export function formatsOf(locale: string): Formats {
  const { format: number } = new Intl.NumberFormat(locale);
  const plurals = new Intl.PluralRules(locale);
  const inUnit = (unit: string, value: number): string =>
    value.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });
  return {
    number,
    signed: new Intl.NumberFormat(locale, { signDisplay: 'exceptZero' }).format,
    duration: (ms) => (ms % 60_000 === 0 ? inUnit('minute', ms / 60_000) : inUnit('second', ms / 1000)),
    date: (date) => date.toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' }),
    list: (items) => new Intl.ListFormat(locale).format(items),
    range: ({ low, high }) => `${number(low)}–${number(high)}`,
    count: (value, forms) => (forms[plurals.select(value)] ?? forms.other).replace('#', number(value)),
  };
}
