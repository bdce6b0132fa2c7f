import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { sqlitePathOf } from './database.ts';

const WRONG_SHAPE = 'must be sqlite:// and the path of a file, or redis:// and an address.';

const ENCODE_THE_PASSWORD =
  'has a character in its password that must be percent-encoded: write %25 for %, %23 for #, %2F for /, %3F for ? ' +
  'and %40 for @.';

/** Each of these mistakes would become part of a name, and so select a new, empty store or backup folder. */
const PATH_MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^~|\/~\//, 'has a ~, which only a shell expands. Write the full path.'],
  [/\$[a-z_{(]|%[a-z_]\w+%|%[a-z]%/i, 'has a variable, which is not expanded here. Write the full path.'],
  [/\s#/, 'has a comment after it. Put the comment on a line of its own.'],
  [/["“”]|^['`‘’]|['`‘’]$/, 'has a stray quote. Remove it.'],
  [/\p{Cc}/u, 'has a control character, such as \\n inside double quotes. Write the path with / instead of \\.'],
  [/\ufffd/, 'has a character that cannot be read. Save .env as UTF-8.'],
  [/^\s|[;,]$/, 'has a stray space, comma or semicolon around its path. Remove it.'],
  [/\?\w+=/, 'has options after a ?, which are not supported. Remove them.'],
  [
    /[A-Z]_[A-Z\d_]+\s*=|[^/A-Z][A-Z]{2,}\s*=|(\s|\.sqlite|\.db)\w+=/,
    'has a second setting on its line. Put each setting on a line of its own.',
  ],
];

export function databaseUrlProblem(url: string): string | undefined {
  if (/^rediss?:\/\//.test(url)) return redisProblem(url);
  const path = /^sqlite:\/\/(?!:memory:$)(.+)/s.exec(url)?.[1];
  return path ? pathProblem(path) : WRONG_SHAPE;
}

export const backupFolderProblem = (path: string): string | undefined =>
  /^\w{2,}:\/\//.test(path) ? 'must be the path of a folder, and not a URL.' : pathProblem(path);

function pathProblem(path: string): string | undefined {
  if (existsSync(path)) return undefined;
  const mistake = PATH_MISTAKES.find(([pattern]) => pattern.test(path));
  if (mistake) return mistake[1];
  return sep === '/' && path.includes('\\')
    ? 'has a \\, which does not separate folders on this system. Write / or remove it.'
    : undefined;
}

/**
 * Says what is wrong, if anything, when a `#` in `.env` cut a URL or a path short. `rest` is the text after the `#`.
 */
export function truncationProblem(name: string, value: string, rest: string): string | undefined {
  const path = name === 'DATABASE_URL' ? sqlitePathOf(value) : value;
  if (!path) return rest.includes('@') ? ENCODE_THE_PASSWORD : undefined;
  if (existsSync(path)) return undefined;
  return 'is cut short at a #, which starts a comment. Put the value in quotes, or a space before the comment.';
}

function redisProblem(url: string): string | undefined {
  const login = /\/\/(.*)@/.exec(url)?.[1] ?? '';
  if (/[/?#]/.test(login) || !isDecodable(login)) return ENCODE_THE_PASSWORD;
  if (URL.canParse(url)) {
    const { hostname, pathname } = new URL(url);
    if (hostname && !Number.isNaN(Number(pathname.slice(1)))) return undefined;
  }
  return 'must have the form redis://user:password@host:6379/0, of which only the host is required.';
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}
