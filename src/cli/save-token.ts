import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { parseEnvFile, readEnvFile } from './env-file.ts';
import { Failure, messageOf } from './failure.ts';

const OWNER_ONLY = 0o600;
const EMPTY_TOKEN = /(?<=^(?:export )?DISCORD_TOKEN ?=)(?: ?""| ?'')?(?=[ \t]*$|[ \t]+#)/gm;

export function saveToken(token: string): void {
  const bytes = withToken(readEnvFile(), token);
  try {
    if (existsSync('.env')) chmodSync('.env', OWNER_ONLY);
    writeFileSync('.env', bytes, { mode: OWNER_ONLY });
  } catch (error) {
    throw new Failure(`.env cannot be written: ${messageOf(error)}. Set DISCORD_TOKEN in the environment instead.`);
  }
}

/** Fills in an empty `DISCORD_TOKEN=` line, like the one in .env.example, or else appends a new line. */
export function withToken(bytes: Buffer, token: string): Buffer {
  const filled = edited(bytes, (text) => text.replace(EMPTY_TOKEN, () => token));
  if (parseEnvFile(filled).DISCORD_TOKEN === token) return filled;
  return edited(bytes, (text) => {
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    return `${text}${text === '' || text.endsWith('\n') ? '' : newline}DISCORD_TOKEN=${token}${newline}`;
  });
}

/** Decodes the file losslessly, whatever its encoding, so that every byte outside the edit stays the same. */
function edited(bytes: Buffer, edit: (text: string) => string): Buffer {
  const mark = getBOMEncoding(bytes);
  const units = mark?.startsWith('utf-16') ? 'utf16le' : 'latin1';
  const ordered = (buffer: Buffer): Buffer => (mark === 'utf-16be' ? Buffer.from(buffer).swap16() : buffer);
  return ordered(Buffer.from(edit(ordered(bytes).toString(units)), units));
}
