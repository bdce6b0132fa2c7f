import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder.ts';
import { startHost } from '../support/process.ts';

const PREPARE = fileURLToPath(new URL('../../src/cli/prepare.js', import.meta.url));
const INDEX = fileURLToPath(new URL('../../index.js', import.meta.url));

test('index.js with no arguments runs the bot, and stops cleanly', async () => {
  const host = await startHost(undefined, INDEX);
  const bot = host.spawn([]);
  await expect.poll(() => bot.output).toContain('"Ready"');
  expect((await host.player('alice').slash('/guess start hard')).text).toContain('0–100');
  expect((await bot.kill('SIGTERM')).code).toBe(0);
});

test('index.js passes a command on', async () => {
  const host = await startHost(undefined, INDEX);
  expect(await host.run(['help'])).toMatchObject({ code: 0, output: expect.stringContaining('Usage') });
});

test('index.js says in one line what to run when nothing is built', async () => {
  const unbuilt = join(tempFolder(), 'index.mjs');
  copyFileSync(INDEX, unbuilt);
  const host = await startHost(undefined, unbuilt);
  expect(await host.run([])).toMatchObject({ code: 78, output: expect.stringMatching(/^.*npm ci --include=dev\n$/) });
});

test('an install builds only if the source or the build has changed, or the last build failed', () => {
  const cwd = tempFolder();
  const write = (path, text) => writeFileSync(join(cwd, path), text);
  for (const folder of ['src', 'dist', 'node_modules/typescript']) mkdirSync(join(cwd, folder), { recursive: true });
  write('package.json', JSON.stringify({ scripts: { build: 'echo building && cp src/main.ts dist/main.js' } }));
  const prepare = () => spawnSync(process.execPath, [PREPARE], { cwd, encoding: 'utf8' });
  const builds = () => prepare().stdout.includes('building');
  expect(prepare().status).toBe(1);
  write('src/main.ts', 'one');
  expect([builds(), builds()]).toEqual([true, false]);
  write('src/main.ts', 'two');
  expect([builds(), builds()]).toEqual([true, false]);
  write('dist/main.js', 'spoilt');
  expect(builds()).toBe(true);
});
