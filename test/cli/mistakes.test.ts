import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startHost } from '../support/process.ts';

async function hostWith(files) {
  const host = await startHost();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(host.folder, name), text);
  return host;
}

test.each([
  ['.env.txt', 'DISCORD_TOKEN=hunter2', /"\.env\.txt" is not read/],
  ['.env.example', 'DISCORD_TOKEN=hunter2', /"\.env\.example" is not read/],
  ['.env.example', 'DISCORD_TOKEN=', /Reset Token/],
  ['.env', 'DISCORD_TOKEN=\n# DATABASE_URL=x', /Reset Token/],
  ['.env', 'BOT_TOKEN=hunter2', /BOT_TOKEN is/],
  ['.env', '\n$env:DISCORD_TOKEN="hunter2"', /line 2/],
])('with no token, %s holding %j gives %s', async (file, text, cause) => {
  const { code, output } = await (await hostWith({ [file]: text })).run(['start'], { DISCORD_TOKEN: '' });
  expect([code, output]).toEqual([78, expect.stringMatching(cause)]);
  expect(output).not.toContain('hunter2');
});

test.each([
  ['.env.txt', 'DATABASE_URL=sqlite://other.sqlite', /\.env\.txt/],
  ['.env', 'DATABASE_URL=sqlite://other.sqlite\nDATABASE_URL=', /Remove the blank/],
  ['.env', 'set DATABASE_URL=sqlite://other.sqlite', /line 1/],
  ['.env', 'DATABASE_URL=sqlite://bot#2.sqlite', /cut short at a #/],
  ['.env', 'DATABASE_URL="sqlite://C:\\new\\bot.sqlite"', /control character/],
  ['.env', 'DATABASE_URL=redis://:hunter2#x@127.0.0.1:1', /percent-encoded/],
  ['.env', 'DATABASE_URL=sqlite://bot.sqliteHTTP_PORT=8080', /DATABASE_URL has a second setting/],
  ['.env', 'DATABASE_URL=sqlite://bot.sqlite DISCORD_TOKEN=hunter2', /DATABASE_URL has a second setting/],
  ['.env', 'DATABASE_URL=sqlite://bot.sqliteTZ=UTC', /DATABASE_URL has a second setting/],
  ['.env', 'BACKUP_DIR=backups/HTTP_PORT=8080', /BACKUP_DIR has a second setting/],
  ['.env', 'PRIVACY_URL=https://example.com/DATABASE_URL=sqlite://bot.sqlite', /DATABASE_URL.*shares line 1/],
  ['.env', 'TZ=UTC DATABASE_URL=sqlite://bot.sqlite', /DATABASE_URL.*shares line 1/],
  ['.env', '\n# HTTP_PORT=8080DATABASE_URL=sqlite://bot.sqlite', /DATABASE_URL.*shares line 2/],
])('%s holding %s selects no store', async (file, text, cause) => {
  const host = await hostWith({ [file]: text });
  const { code, output } = await host.run(['start']);
  expect([code, output, readdirSync(host.folder)]).toEqual([78, expect.stringMatching(cause), [file]]);
  expect(output).not.toContain('hunter2');
});

test.each(['start', 'doctor', 'backup file', 'restore file'])('%s names a setting in the wrong case', async (line) => {
  const host = await hostWith({ '.env': 'database_url=sqlite://other.sqlite' });
  const { code, output } = await host.run(line.split(' '));
  expect([code, readdirSync(host.folder)]).toEqual([line === 'doctor' ? 1 : 78, ['.env']]);
  expect(output).toContain('database_url');
});

test.each([
  ['$old.sqlite', 'sqlite://$old.sqlite'],
  ['old.sqlite', 'sqlite://old.sqlite#mine'],
  ['old.sqliteHTTP_PORT=1', 'sqlite://old.sqliteHTTP_PORT=1'],
])('the store %s is used because it exists', async (file, url) => {
  await (await hostWith({ [file]: '', '.env': `DATABASE_URL=${url}` })).start();
});

test('a path with an equals sign, and comments that name a setting, are no mistakes', async () => {
  const lines = [
    'DATABASE_URL=sqlite://env=prod/a.sqlite',
    '# HTTP_PORT=1',
    'TZ=UTC # or HTTP_PORT=1',
    'X=OLD_HTTP_PORT=1',
  ];
  await (await hostWith({ '.env': lines.join('\n') })).start();
});

test('quotes and invisible characters are dropped from the real environment', async () => {
  const host = await startHost();
  await host.start({ DISCORD_TOKEN: `“Bot ${host.discord.world.token}\u200b”`, DATABASE_URL: '"sqlite://a.sqlite"' });
  expect(readdirSync(host.folder)).toContain('a.sqlite');
});
