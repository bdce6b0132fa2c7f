import { COMMANDS } from '../../commands/index.ts';
import {
  fetchApplication,
  INTERACTIONS_URL_ADVICE,
  inviteLink,
  MESSAGE_CONTENT_ADVICE,
  restFor,
} from '../discord/application.ts';
import { definitionOf } from '../discord/inbox/command.ts';
import { Registration } from '../discord/registration.ts';
import { Store } from '../store/store.ts';
import { locationOf, withDatabase } from './database.ts';
import { discordFailure } from './discord-failure.ts';
import { type Env, readEnv } from './env-file.ts';
import { Failure } from './failure.ts';
import { credentialsOf, readDatabaseUrl, readSettings } from './settings.ts';

const report = (mark: 'ok' | 'note' | 'FAIL', message: string): void => console.log(`${mark.padEnd(5)}${message}`);

/** Checks all that it can without logging in to the gateway, so it is safe beside a running bot. */
export async function doctor(): Promise<void> {
  const env = readEnv();
  const failures: string[] = [];
  for (const check of [checkDiscord, checkStore]) {
    await check(env).catch((error) => {
      const { message } = discordFailure(error);
      failures.push(message);
      report('FAIL', message);
    });
  }
  if (failures.length > 0) throw new Failure('Mend what failed, and run "guessbot doctor" again.', 1);
}

async function checkDiscord(env: Env): Promise<void> {
  const credentials = credentialsOf(readSettings(env));
  const application = await fetchApplication(credentials);
  report('ok', `The token belongs to ${application.name}. Invite it with ${inviteLink(application)}`);

  if (application.hasMessageContent) report('ok', 'The Message Content intent is on.');
  else report('note', MESSAGE_CONTENT_ADVICE);

  if (await new Registration(restFor(credentials), application.id, COMMANDS.map(definitionOf)).isUpToDate()) {
    report('ok', 'The commands are registered and up to date.');
  } else report('note', 'The commands are missing or out of date. "guessbot start" registers them.');

  if (application.interactionsUrl) throw new Failure(INTERACTIONS_URL_ADVICE);
}

async function checkStore(env: Env): Promise<void> {
  const url = readDatabaseUrl(env);
  await withDatabase(url, async (backend) => {
    await Store.open(backend);
    report('ok', `The store (${locationOf(url)}) can be read and written.`);
    for (const risk of await backend.risks()) report('note', risk);
  });
}
