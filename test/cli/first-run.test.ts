import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { discordFailure } from '../../src/cli/discord-failure.ts';
import { withToken } from '../../src/cli/save-token.ts';
import { DiscordBlocked } from '../../src/discord/rest/rest-guard.ts';
import { startHost } from '../support/process.ts';

const BIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux');

function startOnTerminal({ folder, discord }) {
  const child = spawn('script', ['-qec', 'exec "$NODE" "$BIN" start', '/dev/null'], {
    cwd: folder,
    env: { PATH: process.env.PATH, NODE: process.execPath, BIN, DISCORD_API_URL: discord.apiUrl },
  });
  onTestFinished(() => child.kill('SIGKILL'));
  let answered = 0;
  const terminal = {
    screen: '',
    exited: once(child, 'close').then(([code]) => code),
    press: (keys) => child.stdin.write(keys),
    async answer(keys) {
      answered++;
      await expect.poll(() => terminal.screen.split('Paste the token').length).toBeGreaterThan(answered);
      terminal.press(keys);
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (terminal.screen += text));
  return terminal;
}

describe.skipIf(!hasScript)('on a terminal (needs `script` from util-linux)', () => {
  test('the token is asked for unseen, tried, and saved for its owner alone', async () => {
    const host = await startHost();
    const { token } = host.discord.world;
    const file = join(host.folder, '.env');
    writeFileSync(file, '# mine\nDISCORD_TOKEN=\nROUND_TIMEOUT_SECONDS=30', { mode: 0o644 });
    const terminal = startOnTerminal(host);
    await terminal.answer('wrong.secret\r');
    await terminal.answer(`"Bot ${token}"\r`);
    await expect.poll(() => terminal.screen).toContain('Ready');
    terminal.press('\x03');
    expect([await terminal.exited, host.refusals.splice(0).length]).toEqual([0, 1]);
    expect(terminal.screen).toMatch(/Reset Token.*refused/s);
    for (const secret of [token, 'wrong.secret']) expect(terminal.screen).not.toContain(secret);
    expect(readFileSync(file, 'utf8')).toBe(`# mine\nDISCORD_TOKEN=${token}\nROUND_TIMEOUT_SECONDS=30`);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test.each([
    ['Ctrl+C', ['half\x03'], 0],
    ['Ctrl+D', ['\x04'], 0],
    ['a third bad answer', ['\r', 'two words\r', '1100000000000000777\r'], 78],
  ])('%s leaves nothing behind', async (_, answers, code) => {
    const host = await startHost();
    const terminal = startOnTerminal(host);
    for (const keys of answers) await terminal.answer(keys);
    expect([await terminal.exited, readdirSync(host.folder)]).toEqual([code, []]);
  });
});

test.each([
  ['an empty file', (text) => Buffer.from(text), '', 'DISCORD_TOKEN=a.b\n'],
  ['Latin-1 with no final newline', (text) => Buffer.from(text, 'latin1'), '# é', '# é\nDISCORD_TOKEN=a.b\n'],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), '# é\r\n', '# é\r\nDISCORD_TOKEN=a.b\r\n'],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(), '\nDISCORD_TOKEN=""', '\nDISCORD_TOKEN=a.b'],
])('adding the token to %s keeps the rest', (_, encode, before, after) => {
  expect(withToken(encode(before), 'a.b')).toEqual(encode(after));
});

test('the version is logged first, and SIGTERM before it is ready exits 0', async () => {
  const host = await startHost();
  const bot = host.spawn(['start']);
  await expect.poll(() => bot.output, { interval: 5 }).toMatch(/^.*guessbot \d+\.\d+\.\d+/);
  expect((await bot.kill('SIGTERM')).code).toBe(0);
});

test('a block by Discord is told in its own words, and may pass', () => {
  const blocked = DiscordBlocked.byAddress(429, 82_800_000);
  expect(discordFailure(blocked)).toMatchObject({ message: blocked.message, exitCode: 1 });
});
