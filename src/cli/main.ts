#!/usr/bin/env node
import { Failure } from './failure.ts';
import { version } from './version.ts';

const EXIT_USAGE = 2;

const USAGE = `Usage: guessbot COMMAND

  start          Run the bot
  demo           Play in this terminal, with no Discord account
  playground     Play in a browser instead; --port N chooses its port
  doctor         Check the token, the intent, the commands and the store
  backup FILE    Copy all data to a file, also while the bot runs
  restore FILE   Load a backup into an empty store

Settings come from the environment, or from .env in the working directory.`;

/** Without `--port`, the system chooses a free one. */
function portIn(args: readonly string[]): number {
  if (args.length === 0) return 0;
  const port = Number(/^--port[ =](\d+)$/.exec(args.join(' '))?.[1]);
  if (port <= 65_535) return port;
  throw new Failure('Usage: guessbot playground [--port N], where N is a port number up to 65535.', EXIT_USAGE);
}

/** Each command loads only what it needs. */
async function run(args: readonly string[]): Promise<void> {
  const [command, file, ...extra] = args;
  if (args.some((arg) => ['--help', '-h'].includes(arg)) || command === 'help') return console.log(USAGE);
  if (command === '--version') return console.log(version());
  if (command === 'playground') {
    const port = portIn(args.slice(1));
    return (await import('./playground.ts')).playground(port);
  }
  if (file === undefined) {
    if (command === 'start') return (await import('./start.ts')).start();
    if (command === 'demo') return (await import('./demo.ts')).demo();
    if (command === 'doctor') return (await import('./doctor.ts')).doctor();
  } else if (extra.length === 0) {
    if (command === 'backup') return (await import('./backup.ts')).backup(file);
    if (command === 'restore') return (await import('./backup.ts')).restore(file);
  }
  throw new Failure(USAGE, EXIT_USAGE);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof Failure ? error.message : error);
  process.exitCode = error instanceof Failure ? error.exitCode : 1;
}
// Kept-alive sockets would hold the process open, but piped output must be out first.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
