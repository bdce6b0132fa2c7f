// Builds after `npm install`, unless nothing has changed. Hosting panels install at every start, and the build needs
// more memory than the bot does. This file is JavaScript because it runs before anything is compiled.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = join('dist', '.prepared');
/** The list includes `dist`, so that a build that was replaced or damaged is made again. */
const WATCHED = ['package.json', 'package-lock.json', 'tsconfig.json', 'src', 'commands', 'dist'];

const filesAt = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesAt(join(path, name)))
    : [path];

/** Hashes the files' contents, because their timestamps are unreliable after an upload or a change of owner. */
function fingerprint() {
  const hash = createHash('sha256');
  for (const file of WATCHED.filter((path) => existsSync(path)).flatMap(filesAt)) {
    if (file !== STAMP) hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}

if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint()) {
  console.log('guessbot is built already.');
} else if (!existsSync('node_modules/typescript')) {
  console.log('To build guessbot, run: npm ci --include=dev');
} else {
  process.exitCode = spawnSync('npm run build', { shell: true, stdio: 'inherit' }).status ?? 1;
  if (process.exitCode === 0) writeFileSync(STAMP, fingerprint());
}
