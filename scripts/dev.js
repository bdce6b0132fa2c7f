// `npm run dev`: rebuilds and restarts the playground whenever a source file changes.
// It polls, because `node --watch-path` is not supported on Linux in Node 20.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 500;
// A fixed port keeps an open tab working after a restart. A later --port argument overrides this one.
const PLAYGROUND_ARGS = ['index.js', 'playground', '--port', '4000', ...process.argv.slice(2)];

/** Returns a string that changes when a source file is saved, added or removed. */
function snapshot() {
  return ['src', 'commands']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.(ts|css|html|json)$/.test(file))
    .map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.mtimeMs}`)
    .join('\n');
}

let playground;

async function rebuildAndRestart() {
  console.log('Building…');
  if (spawnSync('npm run --silent build', { shell: true, stdio: 'inherit' }).status !== 0) {
    console.log('The build failed. It will run again when a source file changes.');
    return;
  }
  // kill() returns false if the process has already exited.
  if (playground?.kill()) await once(playground, 'exit');
  playground = spawn(process.execPath, PLAYGROUND_ARGS, { stdio: 'inherit' });
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
process.on('exit', () => playground?.kill());

let previous;
while (true) {
  const current = snapshot();
  if (current !== previous) await rebuildAndRestart();
  previous = current;
  await sleep(POLL_MS);
}
