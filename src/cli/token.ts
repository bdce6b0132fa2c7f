import { cleanValue } from './env-file.ts';

export const RESET_TOKEN =
  'Open https://discord.com/developers/applications, choose or create your application, press Bot > Reset Token';

export const WHERE_TO_GET_A_TOKEN = `${RESET_TOKEN}, and put DISCORD_TOKEN=the-token in a file named .env.`;

/** People copy these values from the developer portal by mistake. A token has dots, and these do not. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/^\d{17,20}$/, 'an application ID'],
  [/^[\da-f]{64}$/i, 'a public key'],
  [/^[\w-]{32}$/, 'a client secret'],
];

/** Removes a `Bot ` prefix and all quotes. A token never contains a quote, so even an unpaired one is removed. */
export const bareToken = (pasted: string): string =>
  cleanValue(pasted)
    .replace(/["'`“”‘’]/g, '')
    .replace(/^Bot\s+/i, '');

/** Says why the text cannot be a token. If it could be one, this returns undefined and Discord decides. */
export function whyNotAToken(token: string): string | undefined {
  const lookalike = LOOKALIKES.find(([shape]) => shape.test(token));
  if (lookalike) return `looks like ${lookalike[1]}, not the bot's token.`;
  return /^[!-~]+$/.test(token) ? undefined : 'contains a space or another character that a token cannot contain.';
}

export function tokenProblem(token: string): string | undefined {
  const reason = whyNotAToken(token);
  return reason && `${reason} ${WHERE_TO_GET_A_TOKEN}`;
}
