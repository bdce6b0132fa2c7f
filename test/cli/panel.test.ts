import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder.ts';
import { startHost } from '../support/process.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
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
  for (const name of ['prepare.js', 'build-stamp.js']) cpSync(join(ROOT, 'src/cli', name), join(cwd, 'src/cli', name));
  const build = 'echo building && cp src/main.ts dist/main.js && node src/cli/build-stamp.js --write';
  write('package.json', JSON.stringify({ type: 'module', scripts: { build } }));
  const prepare = () => spawnSync(process.execPath, ['src/cli/prepare.js'], { cwd, encoding: 'utf8' });
  const builds = () => prepare().stdout.includes('building');
  expect(prepare().status).toBe(1);
  write('src/main.ts', 'one');
  expect([builds(), builds()]).toEqual([true, false]);
  write('src/main.ts', 'two');
  expect([builds(), builds()]).toEqual([true, false]);
  write('dist/main.js', 'spoilt');
  expect(builds()).toBe(true);
});

/** Copies the built project, and links to all its packages but one. */
function clone(missingPackage) {
  const root = tempFolder();
  for (const name of ['index.js', 'package.json', 'package-lock.json', 'tsconfig.json', 'src', 'commands', 'dist']) {
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  }
  mkdirSync(join(root, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((found) => found !== missingPackage)) {
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name));
  }
  return root;
}

const NEEDS_INSTALL = { code: 78, output: expect.stringContaining('npm ci') };

test('index.js refuses a build of other sources, and does not check a folder that has none', async () => {
  const root = clone();
  const host = await startHost(undefined, join(root, 'index.js'));
  writeFileSync(join(root, 'src/.DS_Store'), '');
  expect((await host.run(['help'])).code).toBe(0);
  writeFileSync(join(root, 'commands/pulled.ts'), '');
  expect(await host.run(['help'])).toMatchObject(NEEDS_INSTALL);
  rmSync(join(root, 'src'), { recursive: true });
  expect((await host.run(['help'])).code).toBe(0);
});

test.each(['discord.js', '@keyv', 'prom-client'])('a start without %s says to install the packages', async (name) => {
  const host = await startHost(undefined, join(clone(name), 'index.js'));
  expect(await host.run([], { HTTP_PORT: '1' })).toMatchObject(NEEDS_INSTALL);
});

test.each([
  ['index.js', INDEX],
  ['the bin', undefined],
])('%s refuses a Node that is too old', async (_, entry) => {
  const host = await startHost(undefined, entry);
  writeFileSync(join(host.folder, 'old.cjs'), "Object.defineProperty(process.versions, 'node', { value: '20.9.0' });");
  const { code, output } = await host.run(['doctor'], { NODE_OPTIONS: '--require ./old.cjs' });
  expect([code, output]).toEqual([78, expect.stringContaining('20.19')]);
});
