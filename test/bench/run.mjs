// npm run bench [-- SCENARIO…]. docs/performance.md gives the method.
import { cpus } from 'node:os';
import { BACKUPS } from './backups.mjs';
import { CROWDS } from './crowds.mjs';
import { EVENTS } from './events.mjs';
import { EXPORT } from './export.mjs';
import { GROWTH } from './growth.mjs';
import { LARGE } from './large.mjs';
import { LIAR } from './liar.mjs';
import { SPEED } from './speed.mjs';

const SCENARIOS = { ...LIAR, ...EXPORT, ...SPEED, ...EVENTS, ...CROWDS, ...GROWTH, ...LARGE, ...BACKUPS };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS);
if (names.some((name) => !Object.hasOwn(SCENARIOS, name))) {
  console.error(`The scenarios are: ${Object.keys(SCENARIOS).join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) {
  for (const { what, ours, theirs, atMost, atLeast } of await SCENARIOS[name]()) {
    const ratio = ours / theirs;
    const isMet = atMost ? ratio <= atMost : ratio >= atLeast;
    const target = atMost ? `at most ${atMost}` : `at least ${atLeast}`;
    const figures = `${ours.toFixed(0)} / ${theirs.toFixed(0)} = ${ratio.toFixed(3)} (${target})`;
    console.log(`${isMet ? 'met   ' : 'MISSED'} ${name}: ${what}: ${figures}`);
    if (!isMet) process.exitCode = 1;
  }
}
