import { createInterface } from 'node:readline';
import { Routes } from 'discord.js';
import { waitingOutBlocks } from '../discord/rest/application.ts';
import { discordFailure, isTokenRefused } from './discord-failure.ts';
import { Failure } from './failure.ts';
import { CONSOLE_LOG } from './log.ts';
import { saveToken } from './save-token.ts';
import { bareToken, RESET_TOKEN, whyNotAToken } from './token.ts';

const ATTEMPTS = 3;

/** Asks for a token, and saves it once Discord accepts it. Returns undefined if the operator cancels. */
export async function askForToken(apiUrl: string): Promise<string | undefined> {
  console.log(`DISCORD_TOKEN is not set. ${RESET_TOKEN}, and copy the token.`);
  console.log('To play without one, press Ctrl+C and run "npm run demo" or "guessbot demo".');
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const answer = await askHidden('Paste the token (it will not show) and press Enter: ');
    if (answer === undefined) return undefined;
    const token = bareToken(answer);
    const problem = await problemWith(token, apiUrl);
    if (!problem) {
      saveToken(token);
      console.log('Discord accepted the token, and it is saved in .env.');
      return token;
    }
    console.log(problem);
  }
  throw new Failure(`DISCORD_TOKEN is still not set. ${RESET_TOKEN}, and start again.`);
}

async function problemWith(token: string, apiUrl: string): Promise<string | undefined> {
  if (!token) return 'Nothing was pasted.';
  const reason = whyNotAToken(token);
  if (reason) return `That ${reason}`;
  try {
    await waitingOutBlocks({ token, apiUrl }, CONSOLE_LOG.warn, (rest) => rest.get(Routes.currentApplication()));
    return undefined;
  } catch (error) {
    if (isTokenRefused(error)) return 'Discord refused that token. Only the newest one works.';
    throw discordFailure(error);
  }
}

/** Without an output stream, readline does not echo what is typed. Ctrl+C and Ctrl+D return undefined. */
async function askHidden(question: string): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, terminal: true });
  process.stdout.write(question);
  const answer = await new Promise<string | undefined>((resolve) => {
    lines.once('line', resolve).once('close', () => resolve(undefined));
  });
  lines.close();
  console.log();
  return answer;
}
