import { en, type Text } from './en.ts';
import { es } from './es.ts';
import { ptBR } from './pt-br.ts';
import { zhCN } from './zh-cn.ts';

export type { Text };

export const LANGUAGES: readonly Text[] = [en, es, ptBR, zhCN];

const BY_LOCALE = new Map(LANGUAGES.flatMap((text) => text.locales.map((locale) => [locale, text])));

/** The language of the first locale that has one, or else English. */
export function textFor(...wanted: readonly (string | undefined)[]): Text {
  return BY_LOCALE.get(wanted.find((locale = '') => BY_LOCALE.has(locale)) ?? '') ?? en;
}
