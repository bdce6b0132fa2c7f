// What hosting panels and `npm start` run: the bin, with `start` as its default command.
import { existsSync } from 'node:fs';

const bin = new URL('./dist/src/cli/main.js', import.meta.url);
if (!existsSync(bin)) {
  console.error('guessbot is not built. In its folder, run: npm ci --include=dev');
  process.exit(78);
}
process.argv[2] ??= 'start';
await import(bin.href);
