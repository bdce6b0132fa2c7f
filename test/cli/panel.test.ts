import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder.ts';
import { startHost } from '../support/process.ts';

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
