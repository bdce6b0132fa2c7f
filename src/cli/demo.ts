import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Session } from '../demo/session.ts';
import { StandIn } from '../demo/stand-in/stand-in.ts';
import { runTerminal } from '../demo/terminal.ts';
import { launch } from './launch.ts';
import { createLog } from './log.ts';
import { readSettings } from './settings.ts';

/** Its settings are made here, never read, so the demo cannot see the token or leave loopback. */
export async function demo(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'guessbot-demo-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
  // The reader of a pipe, such as `head`, has seen enough.
  process.stdout.on('error', () => process.exit());

  const discord = await StandIn.start();
  const session = new Session(discord);
  const settings = readSettings({
    DISCORD_TOKEN: discord.world.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: `sqlite://${join(folder, 'demo.sqlite')}`,
  });
  const log = { ...createLog(process.stderr), info: () => {} };
  const { bot, stop } = await launch(settings, { log, now: session.now });
  await runTerminal(discord, session, async () => {
    await bot.upkeep.tick();
    await bot.idle();
  });
  await stop();
  discord.close();
}
