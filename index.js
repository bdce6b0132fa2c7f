// What hosting panels and `npm start` run: the bin, with `start` as its default command.
// It avoids newer syntax, such as top-level await, so that an old Node can read it and be told why it is refused.
import { existsSync } from 'node:fs';

function refuse(message) {
  console.error(message);
  process.exit(78);
}

async function main() {
  if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0)
    refuse(`guessbot needs Node 20.19 or later, and this is ${process.version}.`);

  const bin = new URL('./dist/src/cli/main.js', import.meta.url);
  if (!existsSync(bin)) refuse('guessbot is not built. In its folder, run: npm ci --include=dev');
  // An image or an installed package has no sources, so there is nothing to compare its build with.
  const stamp = new URL('./src/cli/build-stamp.js', import.meta.url);
  if (existsSync(stamp) && !(await import(stamp.href)).isBuildCurrent()) {
    refuse('guessbot has changed since it was built. In its folder, run: npm ci --include=dev');
  }

  if (process.argv.length === 2) process.argv.push('start');
  await import(bin.href);
}

void main();
