import { z } from 'zod';
import type { Credentials } from '../discord/application.ts';
import type { Env } from './env-file.ts';
import { Failure } from './failure.ts';

export const WHERE_TO_GET_A_TOKEN =
  'Open https://discord.com/developers/applications, choose or create your application, press Bot > Reset Token, ' +
  'and put DISCORD_TOKEN=the-token in a file named .env.';

const wholeNumber = (low: number, high: number): z.ZodType<number, string> => {
  const error = `must be a whole number from ${low} to ${high}.`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(low, error).max(high, error));
};

const isDatabaseUrl = (url: string): boolean =>
  /^sqlite:\/\/(?!:memory:$)./.test(url) || (/^rediss?:\/\/[^/]/.test(url) && URL.canParse(url));

const DATABASE = z.object({
  DATABASE_URL: z
    .string()
    .refine(isDatabaseUrl, 'must be sqlite:// and the path of a file, or redis:// and an address.')
    .default('sqlite://data/guessbot.sqlite'),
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

const SETTINGS = z
  .object({
    DISCORD_TOKEN: z
      .string(`is not set. ${WHERE_TO_GET_A_TOKEN} To play without one, run "npm run demo" or "guessbot demo".`)
      .transform((token) => token.replace(/^Bot\s+/i, ''))
      .pipe(z.string().regex(/^[!-~]+$/, `holds a space or a character that no token has. ${WHERE_TO_GET_A_TOKEN}`)),
    ...DATABASE.shape,
    DISCORD_API_URL: z
      .url({ protocol: /^https?$/, error: 'must be an http or https address, such as http://127.0.0.1:8080/api.' })
      .transform((url) => url.replace(/(\/v10)?\/?$/, ''))
      .default('https://discord.com/api'),
    ROUND_TIMEOUT_SECONDS: wholeNumber(1, 31_536_000).default(600),
    HTTP_PORT: wholeNumber(1, 65_535).optional(),
    HTTP_HOST: z.string().default('127.0.0.1'),
  })
  .and(SHARDS);

export type Settings = z.output<typeof SETTINGS>;

export const readSettings = (env: Env): Settings => checked(SETTINGS, env);

/** For the commands that need no token. */
export const readDatabaseUrl = (env: Env): string => checked(DATABASE, env).DATABASE_URL;

export const credentialsOf = (settings: Settings): Credentials => ({
  token: settings.DISCORD_TOKEN,
  apiUrl: settings.DISCORD_API_URL,
});

/** Lists every bad setting at once, and repeats no value, since one may be a secret. */
function checked<T>(schema: z.ZodType<T>, env: Env): T {
  const result = schema.safeParse(env);
  if (result.success) return result.data;
  const problems = new Map(result.error.issues.map(({ path, message }) => [String(path[0]), message]));
  const list = [...problems].map(([name, message]) => `  ${name} ${message}`);
  throw new Failure(['These settings need mending, in .env or the environment:', ...list].join('\n'));
}
