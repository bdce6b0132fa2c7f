import { setTimeout as sleep } from 'node:timers/promises';
import { readEnv } from './env-file.ts';
import { launch } from './launch.ts';
import { createLog, standardOutput } from './log.ts';
import { readSettings } from './settings.ts';

/** Under the ten seconds that container runtimes wait before they kill. */
const STOP_WITHIN_MS = 8000;

export async function start(): Promise<void> {
  const settings = readSettings(readEnv());
  const log = createLog(await standardOutput());
  const signalled = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });

  const running = await Promise.race([launch(settings, { log }), signalled]);
  if (!running) return;
  const failure = await Promise.race([running.failed, signalled]);
  log.info('Stopping');
  await Promise.race([running.stop(), sleep(STOP_WITHIN_MS)]);
  if (failure) throw failure;
}
