// Builds after `npm install`, unless nothing has changed. Hosting panels install at every start, and the build needs
// more memory than the bot does. This file is JavaScript because it runs before anything is compiled.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isBuildCurrent } from './build-stamp.js';

if (isBuildCurrent()) {
  console.log('guessbot is built already.');
} else if (!existsSync('node_modules/typescript')) {
  console.log('To build guessbot, run: npm ci --include=dev');
} else {
  process.exitCode = spawnSync('npm run build', { shell: true, stdio: 'inherit' }).status ?? 1;
}
