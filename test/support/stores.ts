import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openDatabase } from '../../src/cli/database.ts';
import { withFormat } from '../../src/store/backend.ts';
import { backupText, readBackup, restoreInto } from '../../src/store/backup.ts';
import { ALL_GUILDS } from '../../src/store/keys.ts';
import { tempFolder } from './folder.ts';
import { hasRedis, startRedis } from './redis.ts';

export const newSqliteUrl = async () => `sqlite://${join(tempFolder(), 'new', 'store.sqlite')}`;

export const STORES = [
  { kind: 'SQLite', skip: false, newUrl: newSqliteUrl },
  { kind: 'Redis', skip: !hasRedis, newUrl: async () => (await startRedis()).url },
];

export async function connect(url) {
  const backend = await openDatabase(url);
  let closing;
  const close = () => (closing ??= backend.close());
  onTestFinished(close);
  return { ...backend, close };
}

/** Every server's records, by key. */
export async function dump(url) {
  const backend = await connect(url);
  const entries = await backend.page(ALL_GUILDS, 1_000_000);
  await backend.close();
  return Object.fromEntries(entries.map(([key, { data }]) => [key, data]));
}

/** The text of a backup of the store. */
export async function backUp(url) {
  const backend = await connect(url);
  let text = '';
  for await (const chunk of backupText(backend, { begunAt: 0, warn() {} })) text += chunk;
  await backend.close();
  return text;
}

export async function restore(url, text) {
  const backend = await connect(url);
  await restoreInto(
    backend,
    readBackup(text.split('\n'), () => {}),
  );
  await backend.close();
}

/** A real backend whose calls can be held up. `hold('write')` stops the next write until `release` or `fail`. */
export function holdable(backend) {
  const gates = new Map();
  const gated =
    (method) =>
    async (...args) => {
      const gate = gates.get(method);
      gates.delete(method);
      await gate?.();
      return backend[method](...args);
    };
  function hold(method) {
    const held = {};
    const opened = new Promise((release, fail) => Object.assign(held, { release, fail }));
    held.reached = new Promise((reach) => {
      gates.set(method, () => {
        reach();
        return opened;
      });
    });
    return held;
  }
  return { ...backend, get: gated('get'), write: gated('write'), page: gated('page'), hold };
}

export const seededId = (index) => String(1_200_000_000_000_000_000n + BigInt(index));

/** Adds members who are all named "seeded". */
export async function seedMembers(url, count, guildId = '1') {
  const backend = await connect(url);
  const member = withFormat({ name: 'seeded', longestStreak: 0, stats: { played: 1, winsByGuesses: [] }, tallies: {} });
  await backend.write(
    new Map(Array.from({ length: count }, (_, index) => [`${guildId}:member:${seededId(index)}`, member])),
  );
  await backend.close();
}

/** Overwrites the pages of a SQLite file that hold only seeded members. */
export function damageSeededPages(path) {
  // Closing a file drops all of a process's locks on it, so another process must do the writing.
  const script = `
    const { readFileSync, writeFileSync } = require('node:fs');
    const bytes = readFileSync(process.argv[1]);
    for (let start = 4096; start < bytes.length; start += 4096) {
      const page = bytes.subarray(start, start + 4096);
      if (page.includes('seeded') && !['meta', 'owner', ':live:'].some((key) => page.includes(key))) page.fill(7);
    }
    writeFileSync(process.argv[1], bytes, { flag: 'r+' });`;
  execFileSync(process.execPath, ['-e', script, path]);
}
