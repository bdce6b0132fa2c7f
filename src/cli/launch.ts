import { randomBytes, randomInt } from 'node:crypto';
import { COMMANDS } from '../../commands/index.ts';
import type { Dice } from '../actions/turn.ts';
import { fetchApplication, inviteLink, MESSAGE_CONTENT_ADVICE, registerCommands } from '../discord/application.ts';
import { Bot } from '../discord/bot.ts';
import { definitionOf } from '../discord/command.ts';
import type { Monitor } from '../discord/monitor.ts';
import { Store } from '../store/store.ts';
import { databaseFailure, openDatabase } from './database.ts';
import { discordFailure } from './discord-failure.ts';
import type { Failure } from './failure.ts';
import type { Log } from './log.ts';
import type { Settings } from './settings.ts';

const FAIR_DICE: Dice = {
  pick: ({ low, high }) => randomInt(low, high + 1),
  salt: () => randomBytes(16).toString('hex'),
};

export interface Surroundings {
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
export async function launch(settings: Settings, surroundings: Surroundings): Promise<Running> {
  const { log, now = Date.now, dice = FAIR_DICE } = surroundings;
  // discord.js reads these by itself, behind the settings' back.
  for (const name of ['DISCORD_TOKEN', 'SHARDS', 'SHARD_COUNT', 'SHARDING_MANAGER']) delete process.env[name];
  const { DATABASE_URL: url } = settings;
  const credentials = { token: settings.DISCORD_TOKEN, apiUrl: settings.DISCORD_API_URL };
  const backend = await openDatabase(url);
  const cleanUps = [() => backend.close()];
  const stop = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };

  try {
    const application = await fetchApplication(credentials);
    const count = application.recommendedShards;
    const shards = { count, ids: [...Array(count).keys()] };
    const store = await Store.open(backend).catch((error) => Promise.reject(databaseFailure(url, error)));

    if (!application.hasMessageContent) log.trouble(MESSAGE_CONTENT_ADVICE);
    if (await registerCommands(credentials, application, COMMANDS.map(definitionOf)))
      log.info('Registered the commands');

    const monitor: Monitor = { ...log, count: () => {} };
    const deps = { store, now, dice, roundTimeoutMs: settings.ROUND_TIMEOUT_SECONDS * 1000 };
    const bot = new Bot({ credentials, application, shards, commands: COMMANDS, deps, monitor });
    cleanUps.push(() => bot.stop());
    await bot.connect();
    log.info('Ready', { name: application.name, servers: bot.load.guilds });
    log.info(`Invite the bot to a server: ${inviteLink(application)}`);
    return { bot, failed: bot.closed.then(discordFailure), stop };
  } catch (error) {
    await stop();
    throw discordFailure(error);
  }
}
