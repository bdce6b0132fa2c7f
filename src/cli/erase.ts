import { eraseEverywhere } from '../actions/forget.ts';
import { Store } from '../store/store.ts';
import { erasureNoter } from './backups/erasure-notes.ts';
import { backUpBeforeUpgrade } from './backups/upgrade.ts';
import { claimAll, locationOf, refuseMissing, withDatabase } from './database.ts';
import { readEnv } from './env-file.ts';
import { CONSOLE_LOG } from './log.ts';
import { readStorageSettings } from './settings.ts';
import { stoppedBot } from './stopped-bot.ts';

/** Erases a person's data in every server. The bot must be stopped first. */
export async function erase(userId: string): Promise<void> {
  const settings = readStorageSettings(readEnv());
  const url = settings.DATABASE_URL;
  refuseMissing(url);
  const servers = await withDatabase(url, async (backend) => {
    await claimAll(backend);
    await backUpBeforeUpgrade(url, backend, CONSOLE_LOG);
    const noteErasure = erasureNoter(settings, Date.now, CONSOLE_LOG);
    return eraseEverywhere({ ...stoppedBot(await Store.open(backend)), noteErasure }, userId);
  });
  console.log(
    `Found that person in ${servers} ${servers === 1 ? 'server' : 'servers'} of ${locationOf(url)}, and erased them.`,
  );
  console.log('Their id may remain in a block, a log entry or an open giveaway. Earlier backups still contain it.');
}
