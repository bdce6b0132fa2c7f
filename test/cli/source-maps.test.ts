import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { startHost } from '../support/process.ts';

const ROOT = new URL('../../', import.meta.url);

test.each(['dist/src/cli/main.js', 'index.js'])('a stack logged by %s names the TypeScript line', async (entry) => {
  const host = await startHost(undefined, fileURLToPath(new URL(entry, ROOT)));
  // Discord never returns an object in place of the list of commands, so this causes a TypeError in the bot.
  host.discord.fault = ({ path }) => path.endsWith('/commands') && { status: 200 };
  const bot = await host.start();
  await expect.poll(() => bot.output).toMatch(/"stack":.*\n/);

  const { stack } = JSON.parse(/^.*"stack":.*$/m.exec(bot.output)[0]);
  const [, file, line] = /at .*?\(?([^(]+):(\d+):\d+/.exec(stack);
  expect(file).toMatch(/\.ts$/);
  const [, method] = /(\w+) is not a function/.exec(stack);
  expect(readFileSync(file, 'utf8').split('\n')[line - 1]).toContain(`.${method}(`);
});
