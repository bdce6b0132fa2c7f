import { COMMANDS } from '../../commands/index.ts';
import { Bot } from '../bot/bot.ts';
import {
  fetchApplication,
  INTERACTIONS_URL_ADVICE,
  inviteLink,
  MESSAGE_CONTENT_ADVICE,
  waitingOutBlocks,
} from '../discord/rest/application.ts';
import type { Dice } from '../steps/scope.ts';
import { isUnused } from '../store/owner.ts';
import { withTimeLimits } from '../store/time-limits.ts';
import { startAutomaticBackups } from './backups/automatic.ts';
import { erasureNoter } from './backups/erasure-notes.ts';
import { expireOldCopies } from './backups/expiry.ts';
import { BackupFolder } from './backups/folder.ts';
import { HAS_RUN_BEFORE, lacksFile, refuseIfBackedUp } from './backups/lost-store.ts';
import { claimStore } from './claim.ts';
import { databaseFailure, locationOf, openDatabase } from './database.ts';
import { FAIR_DICE } from './dice.ts';
import { discordFailure } from './discord-failure.ts';
import { type Failure, missingPackageFailure } from './failure.ts';
import type { Log } from './log.ts';
import { credentialsOf, type Settings } from './settings.ts';

export interface LaunchOptions {
  readonly log: Log;
  readonly now?: () => number;
  readonly dice?: Dice;
}

export interface Running {
  readonly bot: Bot;
  /** Resolves if the bot cannot go on. */
  readonly failed: Promise<Failure>;
  stop(): Promise<void>;
}

/** Builds the real bot from its settings and connects it. The bin, the demo and the tests all start it here. */
export async function launch(settings: Settings, options: LaunchOptions): Promise<Running> {
  // discord.js reads these variables itself, and would bypass the validated settings.
  for (const name of ['DISCORD_TOKEN', 'SHARDS', 'SHARD_COUNT', 'SHARDING_MANAGER']) delete process.env[name];
  const { log, now = Date.now, dice = FAIR_DICE } = options;
  const credentials = credentialsOf(settings);
  // Check the token before opening the store, so that a refused token leaves no empty store behind.
  const application = await waitingOutBlocks(credentials, log.warn, fetchApplication).catch((error) =>
    Promise.reject(discordFailure(error)),
  );
  const [url, backups] = [settings.DATABASE_URL, new BackupFolder(settings)];
  if (lacksFile(url)) await refuseIfBackedUp(url, backups);
  const backend = await openDatabase(url);
  const cleanUps: (() => unknown)[] = [() => backend.close()];
  const stop = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };

  try {
    const count = settings.SHARD_COUNT ?? application.recommendedShards;
    const shards = { count, ids: settings.SHARD_IDS ?? [...Array(count).keys()] };
    const isNew = await isUnused(withTimeLimits(backend)).catch((error) => Promise.reject(databaseFailure(url, error)));
    if (isNew) await refuseIfBackedUp(url, backups);
    const { store, lost, stopWatching } = await claimStore(url, backend, shards, application.id, log);
    cleanUps.push(stopWatching, await expireOldCopies(url, log));
    log.info(`${isNew ? 'Made a new store' : 'Opened the store'}: ${locationOf(url)}`);

    const advice = [
      !application.hasMessageContent && MESSAGE_CONTENT_ADVICE,
      application.interactionsUrl && INTERACTIONS_URL_ADVICE,
      application.clockAdvice,
      ...(await backend.risks()),
    ];
    for (const line of advice) if (line) log.warn(line);

    const status = settings.HTTP_PORT ? new (await import('./status-server.ts')).StatusServer() : undefined;
    const monitor = { ...log, count: status?.count ?? ((): void => {}) };
    const noteErasure = erasureNoter(settings, now, log);
    const deps = { store, now, dice, noteErasure, roundTimeoutMs: settings.ROUND_TIMEOUT_SECONDS * 1000 };
    const bot = new Bot({
      credentials,
      application,
      shards,
      commands: COMMANDS,
      deps,
      monitor,
      privacyUrl: settings.PRIVACY_URL,
    });
    cleanUps.push(
      () => status?.close(),
      () => bot.stop(),
    );
    if (settings.HTTP_PORT) await status?.listen(settings.HTTP_PORT, settings.HTTP_HOST, { bot, store, backups });

    await bot.connect();
    if (isNew && bot.hasRunBefore) log.warn(HAS_RUN_BEFORE);
    const everyMs = settings.BACKUP_MINUTES * 60_000;
    if (everyMs > 0 && shards.ids.includes(0))
      cleanUps.push(startAutomaticBackups({ folder: backups, backend, everyMs, now, log }));
    log.info('Ready', { bot: application.name, servers: bot.load.guilds, shards: `${shards.ids} of ${count}` });
    log.info(`Invite the bot to a server: ${inviteLink(application)}`);
    return { bot, failed: Promise.race([bot.closed.then(discordFailure), lost]), stop };
  } catch (error) {
    await stop();
    throw missingPackageFailure(error) ?? discordFailure(error);
  }
}
