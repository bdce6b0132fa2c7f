// Tells whether `dist` was built from the sources beside it. `npm run build` runs it with --write to record that.
// This file is JavaScript because it runs before anything is compiled.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const STAMP = join(ROOT, 'dist', '.prepared');
/** The list includes `dist`, so that a build that was replaced or damaged does not count. */
const WATCHED = ['package.json', 'package-lock.json', 'tsconfig.json', 'src', 'commands', 'dist'];
/** This leaves out the files that editors and file managers leave behind. */
const IS_PART_OF_BUILD = /\.(ts|js|json|css|html)$/;

function filesAt(path) {
  if (!statSync(join(ROOT, path), { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap((name) => filesAt(`${path}/${name}`));
}

/** Hashes the files' contents, because their timestamps are unreliable after an upload or a change of owner. */
function fingerprint() {
  const hash = createHash('sha256');
  for (const file of WATCHED.flatMap(filesAt)) {
    if (IS_PART_OF_BUILD.test(file) && existsSync(join(ROOT, file)))
      hash.update(file).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}

export const isBuildCurrent = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint();

if (process.argv[2] === '--write') writeFileSync(STAMP, fingerprint());
