import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { truncationProblem } from './database-url.ts';
import { cleanValue, type Env, parseEnvFile, SOURCE } from './env-file.ts';

const PATH_SETTINGS = ['DATABASE_URL', 'BACKUP_DIR'];
const OTHER_TOKEN_NAMES = /^(DISCORD|GUESSBOT)?_?(BOT|CLIENT|API|APP)?_?TOKEN$/i;
/** Editors and file managers often save `.env` under one of these names. */
const MISNAMED = /^[._]?env(\.(txt|text|rtf|env))*[. ]?$/i;
/** Files such as `.env.example` may be intentional, so one is reported only if it contains the missing token. */
const ENV_VARIANT = /^\.env\.|\.env(\.txt)?$/i;

/** Explains why a setting that the operator wrote is not read as intended, or returns undefined. */
export function mistakeIn(env: Env, name: string): string | undefined {
  const spelling = Object.keys(env).find((key) => lettersOf(key) === lettersOf(name) && env[key] !== env[name]);
  if (spelling) return `is written as ${spelling}, which is not read. Rename it to ${name}.`;

  const value = env[name];
  const source = env[SOURCE];
  if (value) return PATH_SETTINGS.includes(name) && source ? truncationMistake(source, name, value) : undefined;

  const alias = name === 'DISCORD_TOKEN' && Object.keys(env).find((key) => OTHER_TOKEN_NAMES.test(key));
  if (alias) return `is not set, but ${alias} is. If that is the bot's token, rename it to ${name}.`;
  // Settings that were built in code, as the demo's are, have no `.env` file to inspect.
  return source === undefined
    ? undefined
    : (lineMistake(source, name) ?? sharedLineMistake(source, name) ?? fileMistake(name));
}

/** Detects a comment or a quote that `docker run --env-file` or a paste left in an invalid value. */
export function strayTextIn(value = ''): string | undefined {
  if (/\s#/.test(value)) return 'has a comment after it. Put the comment on a line of its own.';
  return /^["'`“”‘’]|["'`“”‘’]$/.test(value) ? 'has a stray quote. Remove it.' : undefined;
}

const lettersOf = (name: string): string => name.replace(/[_.-]/g, '').toUpperCase();

function truncationMistake(source: string, name: string, value: string): string | undefined {
  const cuts = [...source.matchAll(new RegExp(`^\\s*(?:export\\s+)?${name}\\s*[=:]([^#\\r\\n]*[^#\\s])#(.*)`, 'gm'))];
  const rest = cuts.find(([, kept = '']) => kept.trim() === value)?.[2];
  return rest === undefined ? undefined : truncationProblem(name, value, rest);
}

/** dotenv silently skips a line that it cannot parse, such as `set NAME=value`. */
function lineMistake(source: string, name: string): string | undefined {
  const written = new RegExp(`^[^#=]*\\b${name.replaceAll('_', '[_ ]')}\\b["']?[\\s=:]*([^#]*)`, 'i');
  const line = linesOf(source).findIndex(
    (text) => !/^\s*(\/\/|;)/.test(text) && cleanValue(written.exec(text)?.[1] ?? ''),
  );
  if (line < 0) return undefined;
  if (parse(source)[name] === '') return `is blank in .env, which overrides line ${line + 1}. Remove the blank one.`;
  return `is not read from line ${line + 1} of .env. Write that line as ${name}=value.`;
}

/** Appending to a file whose last line has no line break joins a setting to the one before it, or to a comment. */
function sharedLineMistake(source: string, name: string): string | undefined {
  const joined = new RegExp(`^[^#=]*=[^#]*(?<![A-Z]_)${name}=|[a-z\\d.]${name}=`);
  // A path is checked by itself, because it is used as it stands if that file exists.
  const line = linesOf(source).findIndex(
    (text) => joined.test(text) && !PATH_SETTINGS.some((path) => path in parse(text)),
  );
  return line < 0 ? undefined : `is not read, because it shares line ${line + 1} of .env. Put it on a line of its own.`;
}

const linesOf = (source: string): string[] => source.split(/\r\n?|\n/);

function fileMistake(name: string): string | undefined {
  const isToken = name === 'DISCORD_TOKEN';
  const file = filesHere().find((file) =>
    MISNAMED.test(file) ? isToken || sets(file, name) : isToken && ENV_VARIANT.test(file) && sets(file, name),
  );
  return file && `is not set, and "${file}" is not read. Rename that file to .env, or move its lines there.`;
}

function filesHere(): string[] {
  try {
    const entries = readdirSync('.', { withFileTypes: true });
    return entries.filter((entry) => entry.isFile() && entry.name !== '.env').map(({ name }) => name);
  } catch {
    return [];
  }
}

function sets(file: string, name: string): boolean {
  try {
    return Boolean(parseEnvFile(readFileSync(file))[name]);
  } catch {
    return false;
  }
}
