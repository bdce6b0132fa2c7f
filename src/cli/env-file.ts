import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { Failure, messageOf } from './failure.ts';

/** The key of the text of `.env`, which shows the slips that its values no longer do. */
export const SOURCE: unique symbol = Symbol('source');

export type Env = Readonly<Record<string, string | undefined> & { [SOURCE]?: string }>;

/** Word processors and chat apps slip these in, and curl quotes too. */
const INVISIBLE = /[\p{Cf}\0]/gu;
const QUOTED = /^["'`“”„‘’«»](.*)["'`“”‘’«»]$/s;

/** The environment over the `.env` in the working directory. A blank value counts as unset. */
export function readEnv(): Env {
  const text = textOf(readEnvFile());
  const entries = [...Object.entries(parse(text)), ...Object.entries(process.env)];
  const values = entries.map(([name, value = '']) => [name, tidy(value)]).filter(([, value]) => value);
  return { ...Object.fromEntries(values), [SOURCE]: text };
}

/** Docker and hosting panels pass a value on just as it was pasted. */
export const tidy = (value: string): string => value.replace(INVISIBLE, '').trim().replace(QUOTED, '$1').trim();

const textOf = (bytes: Buffer): string =>
  legacyHookDecode(bytes).replace(INVISIBLE, '').replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");

export const parseEnvFile = (bytes: Buffer): Record<string, string> => parse(textOf(bytes));

export function readEnvFile(): Buffer {
  try {
    return readFileSync('.env');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw new Failure(`.env cannot be read: ${messageOf(error)}. It must be a file that this user may read.`);
  }
}
