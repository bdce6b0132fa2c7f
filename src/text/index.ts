import { en, type Text } from './en.ts';
import { es } from './es.ts';
import { ptBR } from './pt-br.ts';
import { zhCN } from './zh-cn.ts';

export type { Text };

export const LANGUAGES: readonly Text[] = [en, es, ptBR, zhCN];

/** The language of the first locale that has one, or else English. */
export function textFor(...wanted: readonly (string | undefined)[]): Text {
  return wanted.flatMap((locale = '') => LANGUAGES.filter(({ locales }) => locales.includes(locale)))[0] ?? en;
}
