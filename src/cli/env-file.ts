import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { Failure, messageOf } from './failure.ts';

export type Env = Readonly<Record<string, string | undefined>>;

/** The environment over the `.env` in the working directory. A blank value counts as unset. */
export function readEnv(): Env {
  const entries = [...Object.entries(parseEnvFile(readEnvFile())), ...Object.entries(process.env)];
  return Object.fromEntries(entries.map(([name, value]) => [name, value?.trim()]).filter(([, value]) => value));
}

function readEnvFile(): Buffer {
  try {
    return readFileSync('.env');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw new Failure(`.env cannot be read: ${messageOf(error)}`);
  }
}

export function parseEnvFile(bytes: Buffer): Env {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  // Word processors and chat apps curl quotes and slip in invisible characters.
  return parse(
    text
      .replace(/[“”]/g, '"')
      .replace(/[‘’]/g, "'")
      .replace(/\p{Cf}/gu, ''),
  );
}

/** PowerShell's `>` writes UTF-16. Settings are mostly ASCII, so the place of the zero bytes tells the order. */
function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (!bytes.includes(0)) return 'utf-8';
  return bytes.indexOf(0) % 2 === 1 ? 'utf-16le' : 'utf-16be';
}
