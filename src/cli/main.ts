#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { Failure, missingPackageFailure } from './failure.ts';
import { version } from './version.ts';

const EXIT_USAGE = 2;

const USAGE = `Usage: guessbot COMMAND

  start           Run the bot
  demo            Play in this terminal, with no Discord account
  playground      Play in a browser instead; --port N chooses its port
  doctor          Check the token, the intent, the commands, the store and its backups
  backup FILE     Copy all data to a file, also while the bot runs
  restore [FILE]  Load a backup into an empty store, by default the newest automatic one;
                  --replace first moves a SQLite store aside
  erase USER_ID   Erase a person in every server, with the bot stopped

Settings come from the environment, or from .env in the working directory.`;

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
  port: { type: 'string' },
  replace: { type: 'boolean' },
} as const;

const PLAYGROUND_USAGE = 'Usage: guessbot playground [--port N], where N is a port number up to 65535.';

const usageError = ([command]: string[]): Failure =>
  new Failure(command === 'playground' ? PLAYGROUND_USAGE : USAGE, EXIT_USAGE);

function parse(args: string[]): ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch {
    throw usageError(args);
  }
}

/** The default is 0, which makes the operating system choose a free port. */
function portIn(typed = '0'): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new Failure(PLAYGROUND_USAGE, EXIT_USAGE);
}

/** Also accepts a mention such as `<@id>`, because that is how exported data shows a user id. */
function userIdIn(typed: string): string {
  const userId = typed.replace(/[\s\p{Cf}]/gu, '').replace(/^<@!?(.*)>$/, '$1');
  if (/^\d{17,20}$/.test(userId)) return userId;
  throw new Failure(
    'Usage: guessbot erase USER_ID, where USER_ID is 17 to 20 digits, from Copy User ID in Discord.',
    EXIT_USAGE,
  );
}

/** Commands are imported on demand, so that each one loads only the packages that it needs. */
async function run(args: string[]): Promise<void> {
  // `index.js` makes the same check, but an installed bin does not run through it.
  if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0) {
    throw new Failure(`guessbot needs Node 20.19 or later, and this is ${process.version}.`);
  }
  const { values, positionals } = parse(args);
  const [command, argument, ...extra] = positionals;
  if (values.help || command === 'help') return console.log(USAGE);
  if (values.version) return console.log(version());
  const hasWrongOption =
    (values.port !== undefined && command !== 'playground') || (values.replace && command !== 'restore');
  if (extra.length > 0 || hasWrongOption) throw usageError(args);
  if (command === 'restore') return (await import('./backups/restore.ts')).restore(argument, values.replace ?? false);
  if (argument === undefined) {
    if (command === 'start') return (await import('./start.ts')).start();
    if (command === 'demo') return (await import('./demo.ts')).demo();
    if (command === 'playground') return (await import('./playground.ts')).playground(portIn(values.port));
    if (command === 'doctor') return (await import('./doctor.ts')).doctor();
  } else {
    if (command === 'backup') return (await import('./backups/backup.ts')).backup(argument);
    if (command === 'erase') return (await import('./erase.ts')).erase(userIdIn(argument));
  }
  throw usageError(args);
}

// Make stack traces name TypeScript lines. This applies only to modules that load later, as all the commands do.
process.setSourceMapsEnabled(true);

try {
  await run(process.argv.slice(2));
} catch (error) {
  const failure = error instanceof Failure ? error : missingPackageFailure(error);
  console.error(failure ? failure.message : error);
  process.exitCode = failure ? failure.exitCode : 1;
}
// Exit explicitly, because keep-alive sockets would keep the process running. Flush piped output first.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
