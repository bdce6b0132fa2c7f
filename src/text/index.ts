import { en, type Text } from './en.ts';
import { es } from './es.ts';
import { ptBR } from './pt-br.ts';
import { zhCN } from './zh-cn.ts';

export type { Text };

export const LANGUAGES: readonly Text[] = [en, es, ptBR, zhCN];

/** English for a locale that has no translation. */
export const textFor = (locale = ''): Text => LANGUAGES.find(({ locales }) => locales.includes(locale)) ?? en;
