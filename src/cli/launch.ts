import { COMMANDS } from '../../commands/index.ts';
import { Bot } from '../bot/bot.ts';
import {
  fetchApplication,
  INTERACTIONS_URL_ADVICE,
  inviteLink,
  MESSAGE_CONTENT_ADVICE,
} from '../discord/rest/application.ts';
import type { Dice } from '../steps/scope.ts';
import { expireUpgradeBackups } from './backups/upgrade.ts';
import { claimStore } from './claim.ts';
import { locationOf, openDatabase } from './database.ts';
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
  const application = await fetchApplication(credentials).catch((error) => Promise.reject(discordFailure(error)));
  const backend = await openDatabase(settings.DATABASE_URL);
  const cleanUps: (() => unknown)[] = [() => backend.close()];
  const stop = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };

  try {
    const count = settings.SHARD_COUNT ?? application.recommendedShards;
    const shards = { count, ids: settings.SHARD_IDS ?? [...Array(count).keys()] };
    const { store, isNew, lost, stopWatching } = await claimStore(
      settings.DATABASE_URL,
      backend,
      shards,
      application.id,
      log,
    );
    cleanUps.push(stopWatching, await expireUpgradeBackups(settings.DATABASE_URL, log));
    log.info(`${isNew ? 'Made a new store' : 'Opened the store'}: ${locationOf(settings.DATABASE_URL)}`);

    const advice = [
      !application.hasMessageContent && MESSAGE_CONTENT_ADVICE,
      application.interactionsUrl && INTERACTIONS_URL_ADVICE,
      application.clockAdvice,
      ...(await backend.risks()),
    ];
    for (const line of advice) if (line) log.warn(line);

    const status = settings.HTTP_PORT ? new (await import('./status-server.ts')).StatusServer() : undefined;
    const monitor = { ...log, count: status?.count ?? ((): void => {}) };
    const deps = { store, now, dice, roundTimeoutMs: settings.ROUND_TIMEOUT_SECONDS * 1000 };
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
    if (settings.HTTP_PORT) await status?.listen(settings.HTTP_PORT, settings.HTTP_HOST, bot, store);

    await bot.connect();
    log.info('Ready', { bot: application.name, servers: bot.load.guilds, shards: `${shards.ids} of ${count}` });
    log.info(`Invite the bot to a server: ${inviteLink(application)}`);
    return { bot, failed: Promise.race([bot.closed.then(discordFailure), lost]), stop };
  } catch (error) {
    await stop();
    throw missingPackageFailure(error) ?? discordFailure(error);
  }
}
