import { z } from 'zod';
import type { Credentials } from '../discord/rest/application.ts';
import { backupFolderProblem, databaseUrlProblem } from './database-url.ts';
import type { Env } from './env-file.ts';
import { Failure } from './failure.ts';
import { mistakeIn, strayTextIn } from './mistakes.ts';
import { bareToken, tokenProblem, WHERE_TO_GET_A_TOKEN } from './token.ts';

const wholeNumber = (low: number, high: number): z.ZodType<number, string> => {
  const error = `must be a whole number from ${low} to ${high}.`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(low, error).max(high, error));
};

const refusing =
  (problemOf: (value: string) => string | undefined) =>
  (value: string, context: z.RefinementCtx): void => {
    const problem = problemOf(value);
    if (problem) context.addIssue(problem);
  };

const DATABASE = z.object({
  DATABASE_URL: z.string().superRefine(refusing(databaseUrlProblem)).default('sqlite://data/guessbot.sqlite'),
});

const STORAGE = DATABASE.extend({
  BACKUP_DIR: z.string().superRefine(refusing(backupFolderProblem)).optional(),
  BACKUP_MINUTES: wholeNumber(0, 1440).default(60),
});

const SHARDS = z
  .object({
    SHARD_COUNT: wholeNumber(1, 65_536).optional(),
    SHARD_IDS: z
      .string()
      .regex(/^\d+(\s*,\s*\d+)*$/, 'must be shard numbers with commas between them, such as 0,1.')
      .transform((list) => [...new Set(list.split(',').map(Number))].sort((a, b) => a - b))
      .optional(),
  })
  .refine(({ SHARD_COUNT = 0, SHARD_IDS = [] }) => SHARD_IDS.every((id) => id < SHARD_COUNT), {
    path: ['SHARD_IDS'],
    error: 'needs SHARD_COUNT, and each shard number must be below it.',
    when: ({ issues }) => issues.length === 0,
  });

const BOT = z.object({
  DISCORD_TOKEN: z
    .string(`is not set. ${WHERE_TO_GET_A_TOKEN} To play without one, run "npm run demo" or "guessbot demo".`)
    .transform(bareToken)
    .superRefine(refusing(tokenProblem)),
  ...STORAGE.shape,
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address, such as http://127.0.0.1:8080/api.' })
    .regex(/^\S+$/, 'must not contain spaces.')
    .transform((url) => url.replace(/(\/v10)?\/?$/, ''))
    .default('https://discord.com/api'),
  ROUND_TIMEOUT_SECONDS: wholeNumber(1, 31_536_000).default(600),
  PRIVACY_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address, such as https://example.com/privacy.' })
    .regex(/^[^\s<>]{1,300}$/, 'must have at most 300 characters, with no spaces or angle brackets.')
    .optional(),
  HTTP_PORT: wholeNumber(1, 65_535).optional(),
  HTTP_HOST: z
    .string()
    .regex(/^[^\s"']+$/, 'must be an address, such as 127.0.0.1.')
    .default('127.0.0.1'),
});

const SETTINGS = BOT.and(SHARDS);
const NAMES = Object.keys({ ...BOT.shape, ...SHARDS.shape });

export type Settings = z.output<typeof SETTINGS>;

export type StorageSettings = z.output<typeof STORAGE>;

export const readSettings = (env: Env): Settings => checked(SETTINGS, NAMES, env);

/** Reads only the settings of the store and its backups, for the commands that need no token. */
export const readStorageSettings = (env: Env): StorageSettings => checked(STORAGE, Object.keys(STORAGE.shape), env);

export const readDatabaseUrl = (env: Env): string => checked(DATABASE, ['DATABASE_URL'], env).DATABASE_URL;

export const credentialsOf = (settings: Settings): Credentials => ({
  token: settings.DISCORD_TOKEN,
  apiUrl: settings.DISCORD_API_URL,
});

/** Whether there is no token at all, not even a misplaced one. */
export const lacksToken = (env: Env): boolean => !env.DISCORD_TOKEN && !mistakeIn(env, 'DISCORD_TOKEN');

/** Throws one error that lists every invalid setting. It never prints a value, because that may be a secret. */
function checked<T>(schema: z.ZodType<T>, names: readonly string[], env: Env): T {
  const result = schema.safeParse(env);
  const list = names.flatMap((name) => {
    const issue = result.error?.issues.find(({ path }) => path[0] === name);
    const problem = mistakeIn(env, name) ?? (issue && (strayTextIn(env[name]) ?? issue.message));
    return problem ? [`  ${name} ${problem}`] : [];
  });
  if (result.success && list.length === 0) return result.data;
  throw new Failure(['Fix these settings in .env or in the environment:', ...list].join('\n'));
}
