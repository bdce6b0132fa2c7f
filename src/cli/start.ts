import { setTimeout as sleep } from 'node:timers/promises';
import { readEnv } from './env-file.ts';
import type { Running } from './launch.ts';
import { createLog, type Log, standardOutput } from './log.ts';
import { lacksToken, readSettings, type Settings } from './settings.ts';
import { version } from './version.ts';

/** Under the ten seconds that container runtimes wait before they kill. */
const STOP_WITHIN_MS = 8000;

export async function start(): Promise<void> {
  const signalled = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });
  const log = createLog(await standardOutput());
  log.info(`Starting guessbot ${version()}`);

  const running = await Promise.race([begin(log), signalled]);
  if (!running) return;
  const failure = await Promise.race([running.failed, signalled]);
  log.info('Stopping');
  await Promise.race([running.stop(), sleep(STOP_WITHIN_MS)]);
  if (failure) throw failure;
}

/** discord.js is slow to load, so that waits until signals are heard. */
async function begin(log: Log): Promise<Running | undefined> {
  const settings = await settle();
  return settings && (await import('./launch.ts')).launch(settings, { log });
}

/** Undefined if the operator was asked for the token, and left. */
async function settle(): Promise<Settings | undefined> {
  const env = readEnv();
  if (!(process.stdin.isTTY && process.stdout.isTTY && lacksToken(env))) return readSettings(env);
  // Any other bad setting is told before the operator goes for a token.
  const settings = readSettings({ ...env, DISCORD_TOKEN: 'to-come' });
  const token = await (await import('./token-prompt.ts')).askForToken(settings.DISCORD_API_URL);
  return token ? { ...settings, DISCORD_TOKEN: token } : undefined;
}
