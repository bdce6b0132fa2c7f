import { constants, existsSync } from 'node:fs';
import { access } from 'node:fs/promises';
import { dirname } from 'node:path';
import { COMMANDS } from '../../commands/index.ts';
import { definitionOf } from '../bot/inbox/command.ts';
import {
  type Application,
  fetchApplication,
  INTERACTIONS_URL_ADVICE,
  inviteLink,
  MESSAGE_CONTENT_ADVICE,
  restFor,
  serversWithOwnCommands,
} from '../discord/rest/application.ts';
import { Registration } from '../discord/rest/registration.ts';
import { pages, withoutDamaged } from '../store/backend.ts';
import { refuseHalfRestored } from '../store/backup.ts';
import { ALL_GUILDS } from '../store/keys.ts';
import { isUnused, refuseOtherApplication } from '../store/owner.ts';
import { BackupFolder, dataFolderOf, describeTime, newestBackupIn } from './backups/folder.ts';
import { lacksFile, refuseIfBackedUp } from './backups/lost-store.ts';
import { needsUpgrade } from './backups/upgrade.ts';
import { databaseFailure, locationOf, sqlitePathOf, withDatabase } from './database.ts';
import { discordFailure } from './discord-failure.ts';
import { type Env, readEnv } from './env-file.ts';
import { commandLine, Failure } from './failure.ts';
import { credentialsOf, readSettings, readStorageSettings } from './settings.ts';

const report = (mark: 'ok' | 'note' | 'FAIL', message: string): void => console.log(`${mark.padEnd(5)}${message}`);

/** Checks the setup without connecting to the gateway or changing data, so it is safe while the bot runs. */
export async function doctor(): Promise<void> {
  const env = readEnv();
  let hasFailed = false;
  const fail = (error: unknown): undefined => {
    hasFailed = true;
    report('FAIL', discordFailure(error).message);
  };
  const application = await checkToken(env).catch(fail);
  if (application) await checkApplication(env, application).catch(fail);
  await checkStore(env, application, fail).catch(fail);
  if (hasFailed) throw new Failure(`Fix the problems marked FAIL, then run ${commandLine('doctor')} again.`, 1);
}

async function checkToken(env: Env): Promise<Application> {
  const application = await fetchApplication(restFor(credentialsOf(readSettings(env))));
  report('ok', `The token belongs to ${application.name}. Invite it with ${inviteLink(application)}`);
  return application;
}

async function checkApplication(env: Env, application: Application): Promise<void> {
  const credentials = credentialsOf(readSettings(env));
  if (application.hasMessageContent) report('ok', 'The Message Content intent is on.');
  else report('note', MESSAGE_CONTENT_ADVICE);

  if (await new Registration(restFor(credentials), application.id, COMMANDS.map(definitionOf)).isUpToDate()) {
    report('ok', 'The commands are registered and up to date.');
  } else report('note', 'The commands are missing or out of date. The bot registers them when it starts.');

  for (const guildId of await serversWithOwnCommands(credentials, application.id)) {
    report(
      'note',
      `Server ${guildId} has commands that an earlier bot left there. docs/troubleshooting.md says how to remove them.`,
    );
  }
  if (application.clockAdvice) report('note', application.clockAdvice);
  if (application.interactionsUrl) throw new Failure(INTERACTIONS_URL_ADVICE);
}

async function checkStore(
  env: Env,
  application: Application | undefined,
  fail: (failure: Failure) => void,
): Promise<void> {
  const settings = readStorageSettings(env);
  const [url, backups] = [settings.DATABASE_URL, new BackupFolder(settings)];
  const path = sqlitePathOf(url);
  if (path && lacksFile(url)) {
    await refuseIfBackedUp(url, backups);
    await access(nearestFolderTo(path), constants.W_OK).catch((error) => Promise.reject(databaseFailure(url, error)));
    return report('note', `There is no store at ${path}, so the bot would start with a new one.`);
  }
  await withDatabase(url, async (backend) => {
    await refuseHalfRestored(backend);
    if (await isUnused(backend)) await refuseIfBackedUp(url, backups);
    if (application) await refuseOtherApplication(backend, application.id);
    // Deleting a key that never exists tests write permission without changing anything.
    await backend.write(new Map([['doctor', undefined]]));
    report('ok', `The store (${locationOf(url)}) can be read and written.`);
    const damage = new Set<string>();
    for await (const page of pages(backend, ALL_GUILDS)) withoutDamaged(page, ({ message }) => damage.add(message));
    for (const message of damage) fail(new Failure(`${message}.`));
    if (await needsUpgrade(backend)) {
      report('note', `The next start will upgrade the store, after saving a backup in ${dataFolderOf(url)}.`);
    }
    for (const risk of await backend.risks()) report('note', risk);
  });
  await checkBackups(backups, settings.BACKUP_MINUTES);
}

async function checkBackups(folder: BackupFolder, everyMinutes: number): Promise<void> {
  const newest = await newestBackupIn(folder);
  if (everyMinutes === 0) report('note', 'BACKUP_MINUTES is 0, so the bot makes no automatic backups.');
  if (!newest) {
    const when = everyMinutes > 0 ? ` Once it has data, the running bot makes one within ${everyMinutes} min.` : '';
    return report('note', `There is no automatic backup of this store in ${folder.path} yet.${when}`);
  }
  const isRecent = Math.abs(Date.now() - newest.begunAt) < 2 * everyMinutes * 60_000;
  report(
    isRecent ? 'ok' : 'note',
    `The newest automatic backup was made on ${describeTime(newest.begunAt)}: ${newest.file}`,
  );
}

/** Finds the closest ancestor that exists. The trailing slash makes `access` fail if that ancestor is a file. */
function nearestFolderTo(path: string): string {
  const folder = dirname(path);
  return existsSync(folder) || folder === path ? `${folder}/` : nearestFolderTo(folder);
}
