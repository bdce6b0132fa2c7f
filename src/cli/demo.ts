import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Demo, Session } from '../demo/session.ts';
import { runTerminal } from '../demo/terminal.ts';
import { FakeDiscord } from '../fake-discord/fake-discord.ts';
import { restoreInto } from '../store/backup.ts';
import { withDatabase } from './database.ts';
import { launch, type Running } from './launch.ts';
import { createLog } from './log.ts';
import { readSettings } from './settings.ts';

/** A signal's default action skips the `exit` listener that removes the temporary store, so exit explicitly. */
export function exitWhenInterrupted(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  // A write fails when the reader of a pipe, such as `head`, has closed it.
  process.stdout.on('error', () => process.exit());
}

const log = { ...createLog(process.stderr), info: (): void => {} };

/** Starts the bot on a fake Discord. It ignores `.env`, so it cannot use the real token or reach real Discord. */
export async function launchDemo(): Promise<Demo> {
  const folder = mkdtempSync(join(tmpdir(), 'guessbot-demo-'));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  process.on('exit', removeFolder);

  const discord = await FakeDiscord.start();
  const session = new Session(discord);
  discord.world.options.now = session.now;
  let restores = 0;
  const urlOf = (): string => `sqlite://${join(folder, `demo-${restores}.sqlite`)}`;
  function startBot(): Promise<Running> {
    const settings = readSettings({
      DISCORD_TOKEN: discord.world.token,
      DISCORD_API_URL: discord.apiUrl,
      PRIVACY_URL: 'https://example.com/privacy',
      DATABASE_URL: urlOf(),
      BACKUP_MINUTES: '0',
    });
    return launch(settings, { log, now: session.now });
  }
  let { bot, stop } = await startBot();
  return {
    session,
    async settle() {
      await discord.gateway.flush();
      await bot.handled();
      await bot.scheduler.tick();
      await bot.idle();
    },
    async restore() {
      await stop();
      const oldUrl = urlOf();
      restores++;
      await withDatabase(oldUrl, (old) => withDatabase(urlOf(), (backend) => restoreInto(backend, old.snapshot())));
      ({ bot, stop } = await startBot());
    },
    async stop() {
      await stop();
      discord.close();
      removeFolder();
      process.off('exit', removeFolder);
    },
  };
}

export async function demo(): Promise<void> {
  exitWhenInterrupted();
  const running = await launchDemo();
  await runTerminal(running);
  await running.stop();
}
