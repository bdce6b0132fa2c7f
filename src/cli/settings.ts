import { z } from 'zod';
import type { Env } from './env-file.ts';
import { Failure } from './failure.ts';

export const WHERE_TO_GET_A_TOKEN =
  'Open https://discord.com/developers/applications, choose or create your application, press Bot > Reset Token, ' +
  'and put DISCORD_TOKEN=the-token in a file named .env.';

const wholeNumber = (low: number, high: number): z.ZodType<number, string> => {
  const error = `must be a whole number from ${low} to ${high}.`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(low, error).max(high, error));
};

const SETTINGS = z.object({
  DISCORD_TOKEN: z
    .string(`is not set. ${WHERE_TO_GET_A_TOKEN} To play without one, run "npm run demo" or "guessbot demo".`)
    .transform((token) => token.replace(/^Bot\s+/i, ''))
    .pipe(z.string().regex(/^[!-~]+$/, `holds a space or a character that no token has. ${WHERE_TO_GET_A_TOKEN}`)),
  DATABASE_URL: z
    .string()
    .regex(/^sqlite:\/\/(?!:memory:$)./, 'must be sqlite:// followed by the path of a file.')
    .default('sqlite://data/guessbot.sqlite'),
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address, such as http://127.0.0.1:8080/api.' })
    .transform((url) => url.replace(/(\/v10)?\/?$/, ''))
    .default('https://discord.com/api'),
  ROUND_TIMEOUT_SECONDS: wholeNumber(1, 31_536_000).default(600),
});

export type Settings = z.output<typeof SETTINGS>;

export const readSettings = (env: Env): Settings => checked(SETTINGS, env);

/** Lists every bad setting at once, and repeats no value, since one may be a secret. */
function checked<T>(schema: z.ZodType<T>, env: Env): T {
  const result = schema.safeParse(env);
  if (result.success) return result.data;
  const problems = new Map(result.error.issues.map(({ path, message }) => [String(path[0]), message]));
  const list = [...problems].map(([name, message]) => `  ${name} ${message}`);
  throw new Failure(['These settings need mending, in .env or the environment:', ...list].join('\n'));
}
