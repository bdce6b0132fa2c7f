import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { Failure, messageOf } from './failure.ts';

/** `Env` keeps the raw text of `.env` under this key, because some mistakes cannot be seen in the parsed values. */
export const SOURCE: unique symbol = Symbol('source');

export type Env = Readonly<Record<string, string | undefined> & { [SOURCE]?: string }>;

/** Word processors and chat apps add these invisible characters. They also turn straight quotes into curly ones. */
const INVISIBLE = /[\p{Cf}\0]/gu;
const QUOTED = /^["'`“”„‘’«»](.*)["'`“”‘’«»]$/s;

/** Reads `.env` in the working directory, then the environment, which takes priority. Blank values are ignored. */
export function readEnv(): Env {
  const text = textOf(readEnvFile());
  const entries = [...Object.entries(parse(text)), ...Object.entries(process.env)];
  const values = entries.map(([name, value = '']) => [name, cleanValue(value)]).filter(([, value]) => value);
  return { ...Object.fromEntries(values), [SOURCE]: text };
}

/** Removes invisible characters and surrounding quotes, which Docker and hosting panels leave in a pasted value. */
export const cleanValue = (value: string): string => value.replace(INVISIBLE, '').trim().replace(QUOTED, '$1').trim();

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
