import { expect, test } from 'vitest';
import { parseEnvFile } from '../../src/cli/env-file.ts';
import { readSettings } from '../../src/cli/settings.ts';

const LINES = '# mine\r\nexport DISCORD_TOKEN = "Bot a.b-c"\r\nROUND_TIMEOUT_SECONDS=30 # short\r\n';

test.each([
  ['UTF-8', Buffer.from(LINES)],
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${LINES.slice(8)}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${LINES}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${LINES}`, 'utf16le').swap16()],
  ['UTF-16LE with no BOM', Buffer.from(LINES, 'utf16le')],
  ['UTF-16BE with no BOM', Buffer.from(LINES, 'utf16le').swap16()],
  ['curled quotes and a zero-width space', Buffer.from('DISCORD_TOKEN=“a.b-c\u200b”\nROUND_TIMEOUT_SECONDS=30')],
])('a .env in %s is read', (_, bytes) => {
  expect(readSettings(parseEnvFile(bytes))).toMatchObject({ DISCORD_TOKEN: 'a.b-c', ROUND_TIMEOUT_SECONDS: 30 });
});

test('only the token is required', () => {
  expect(readSettings({ DISCORD_TOKEN: 'x' })).toEqual({
    DISCORD_TOKEN: 'x',
    DATABASE_URL: 'sqlite://data/guessbot.sqlite',
    BACKUP_MINUTES: 60,
    DISCORD_API_URL: 'https://discord.com/api',
    ROUND_TIMEOUT_SECONDS: 600,
    HTTP_HOST: '127.0.0.1',
  });
});

test.each(['/api', '/api/', '/api/v10'])('the REST base may end in %s', (path) => {
  const settings = readSettings({ DISCORD_TOKEN: 'x', DISCORD_API_URL: `http://127.0.0.1:8080${path}` });
  expect(settings.DISCORD_API_URL).toBe('http://127.0.0.1:8080/api');
});

test.each([
  ['DISCORD_TOKEN', 'two words'],
  ['DATABASE_URL', 'mongo://x'],
  ['DATABASE_URL', 'sqlite://'],
  ['DATABASE_URL', 'sqlite://:memory:'],
  ['DISCORD_API_URL', 'localhost:8080'],
  ['DATABASE_URL', 'redis://'],
  ['HTTP_PORT', '70000'],
  ['SHARD_COUNT', '0'],
  ['SHARD_IDS', 'one'],
  ['SHARD_IDS', '0'],
  ['ROUND_TIMEOUT_SECONDS', '0'],
  ['ROUND_TIMEOUT_SECONDS', '1.5'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readSettings({ DISCORD_TOKEN: 'x', [name]: value })).toThrow(name);
});

test('shard numbers must be below the count, which is told along with other faults', () => {
  expect(readSettings({ DISCORD_TOKEN: 'x', SHARD_COUNT: '4', SHARD_IDS: '3, 1,1' }).SHARD_IDS).toEqual([1, 3]);
  expect(() => readSettings({ SHARD_COUNT: '2', SHARD_IDS: '2' })).toThrow(/DISCORD_TOKEN.*\n.*SHARD_IDS/);
});

test.each([
  ['DISCORD_TOKEN', 'aB3-'.repeat(8), /client secret/],
  ['DISCORD_TOKEN', '1100000000000000777', /application ID/],
  ['DISCORD_TOKEN', 'a1'.repeat(32), /public key/],
  ['DISCORD_TOKEN', 'a.b.c # mine', /comment/],
  ['HTTP_PORT', '9464 # metrics', /comment/],
  ['http_port', '9464', /Rename it to HTTP_PORT/],
  ['DATABASE_URL', 'sqlite://~/a.sqlite', /full path/],
  ...['$HOME', '$\u007bHOME}', '%APPDATA%'].map((name) => ['DATABASE_URL', `sqlite://${name}/a.sqlite`, /variable/]),
  ['DATABASE_URL', 'sqlite://a.sqlite # scores', /comment/],
  ['DATABASE_URL', 'sqlite://"a.sqlite"', /quote/],
  ['DATABASE_URL', '"sqlite://a.sqlite', /quote/],
  ...['%zd', '#', '/', '?', '@/'].map((sign) => ['DATABASE_URL', `redis://:ab${sign}cd@host`, /percent-encoded/]),
  ['DATABASE_URL', 'redis://:abcd@host:port', /must have the form/],
])('%s=%s is refused for its true cause, and not repeated', (name, value, cause) => {
  const read = () => readSettings({ DISCORD_TOKEN: 'x', [name]: value });
  expect(read).toThrow(cause);
  expect(read).not.toThrow(value);
});

test.each([
  "sqlite://O'Brien/my bot#2.sqlite",
  'sqlite://C:/PROGRA~1/a',
  'redis://:a@b@host/1',
  'rediss://u:a%23@host',
])('%s is taken as it is', (url) =>
  expect(readSettings({ DISCORD_TOKEN: 'x', DATABASE_URL: url }).DATABASE_URL).toBe(url),
);
