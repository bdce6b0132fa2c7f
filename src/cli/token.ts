import { tidy } from './env-file.ts';

export const RESET_TOKEN =
  'Open https://discord.com/developers/applications, choose or create your application, press Bot > Reset Token';

export const WHERE_TO_GET_A_TOKEN = `${RESET_TOKEN}, and put DISCORD_TOKEN=the-token in a file named .env.`;

/** What else the developer portal offers to copy. A token has dots, and none of these has. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/^\d{17,20}$/, 'an application ID'],
  [/^[\da-f]{64}$/i, 'a public key'],
  [/^[\w-]{32}$/, 'a client secret'],
];

/** No token has a quote, so even one without its pair can go. */
export const bareToken = (pasted: string): string =>
  tidy(pasted)
    .replace(/["'`“”‘’]/g, '')
    .replace(/^Bot\s+/i, '');

/** What is certainly no token. Discord judges the rest. */
export function flawOf(token: string): string | undefined {
  const lookalike = LOOKALIKES.find(([shape]) => shape.test(token));
  if (lookalike) return `looks like ${lookalike[1]}, not the bot's token.`;
  return /^[!-~]+$/.test(token) ? undefined : 'holds a space or a character that no token has.';
}

export function tokenProblem(token: string): string | undefined {
  const flaw = flawOf(token);
  return flaw && `${flaw} ${WHERE_TO_GET_A_TOKEN}`;
}
