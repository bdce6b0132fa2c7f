import { setTimeout as sleep } from 'node:timers/promises';
import { readEnv } from './env-file.ts';
import type { Running } from './launch.ts';
import { createLog, type Log, standardOutput } from './log.ts';
import { lacksToken, readSettings, type Settings } from './settings.ts';
import { version } from './version.ts';

/** This is less than the ten seconds that Docker waits before it kills a container. */
const STOP_WITHIN_MS = 8000;

export async function start(): Promise<void> {
  const signalled = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });
  // Node cancels the effect of `nohup`, so closing the window would end a bot that logs to a file.
  if (!process.stdout.isTTY) process.on('SIGHUP', () => {});
  const log = createLog(await standardOutput());
  log.info(`Starting guessbot ${version()}`);

  const running = await Promise.race([startBot(log), signalled]);
  if (!running) return;
  const failure = await Promise.race([running.failed, signalled]);
  log.info('Stopping');
  await Promise.race([running.stop(), sleep(STOP_WITHIN_MS)]);
  if (failure) throw failure;
}

/** discord.js is slow to load, so it is imported here, after the signal handlers are installed. */
async function startBot(log: Log): Promise<Running | undefined> {
  const settings = await loadSettings();
  return settings && (await import('./launch.ts')).launch(settings, { log });
}

/** Reads the settings, and asks for a missing token on a terminal. Returns undefined if the operator cancels. */
async function loadSettings(): Promise<Settings | undefined> {
  const env = readEnv();
  if (!(process.stdin.isTTY && process.stdout.isTTY && lacksToken(env))) return readSettings(env);
  // Check the other settings first, so that the operator learns of mistakes before fetching a token.
  const settings = readSettings({ ...env, DISCORD_TOKEN: 'placeholder' });
  const token = await (await import('./token-prompt.ts')).askForToken(settings.DISCORD_API_URL);
  return token ? { ...settings, DISCORD_TOKEN: token } : undefined;
}
