import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLog } from '../../src/cli/log.ts';
import { rowsOf } from '../support/discord.ts';
import { startGame } from '../support/game.ts';
import { startHost, winByHalving } from '../support/process.ts';

test('all bad settings are listed at once, with no value and no stack trace', async () => {
  const host = await startHost();
  const env = { DISCORD_TOKEN: '', DATABASE_URL: 'mongo://u:hunter2@x', ROUND_TIMEOUT_SECONDS: 'soon' };
  const { code, output } = await host.run(['start'], env);
  expect(code).toBe(78);
  expect(output).toMatch(/DISCORD_TOKEN.*Reset Token.*npm run demo.*\n.*DATABASE_URL.*\n.*ROUND_TIMEOUT_SECONDS/);
  expect(output).not.toMatch(/hunter2|\bat .*:\d+/);
});

test('a refused token is named and not repeated', async () => {
  const host = await startHost();
  const { code, output } = await host.run(['start'], { DISCORD_TOKEN: 'wrong.secret' });
  expect([code, host.refusals.splice(0)]).toEqual([78, ['401 401: Unauthorized']]);
  expect(output).toMatch(/^Discord refused DISCORD_TOKEN/m);
  expect(output).not.toContain('wrong.secret');
});

test('an unknown command prints the usage', async () => {
  const { code, output } = await (await startHost()).run(['begin']);
  expect([code, output.split('\n')[0]]).toEqual([2, 'Usage: guessbot COMMAND']);
});

test('it starts from a .env, and rounds, buttons and boards outlive kill -9', async () => {
  const host = await startHost();
  writeFileSync(join(host.folder, '.env'), `\ufeffDISCORD_TOKEN=${host.discord.world.token}\r\n`, 'utf16le');
  const bot = await host.start({ DISCORD_TOKEN: '' });
  const [alice, bob] = [host.player('alice'), host.player('bob')];
  const score = await winByHalving(alice, 500);
  const card = await bob.slash('/guess start custom max:1000000000');
  await bob.say(1);
  await bot.kill();
  await host.start();
  expect((await bob.say(2)).brief).toContain('3–1,000,000,000 · 499,999,998 guesses left');
  expect((await bob.press(card, 'Quit')).text).toContain('Score: 0');
  expect(rowsOf(await bob.slash('/highscores'))).toEqual([expect.stringContaining(`alice · ${score} ·`)]);
  expect(bot.output).toMatch(/oauth2\/authorize\?client_id=\d+.*permissions=\d+/);
});

test('commands are registered only when they changed, or when it cannot tell', async () => {
  const game = await startGame();
  const registrations = () => game.calls.filter(({ method }) => method === 'PUT').length;
  await game.restart();
  expect(registrations()).toBe(1);
  await game.restart(() => game.discord.world.commands[0].options.pop());
  expect(registrations()).toBe(2);
  game.discord.fault = ({ method, path }) => method === 'GET' && path.endsWith('/commands') && { status: 500 };
  await game.restart();
  expect(registrations()).toBe(3);
});

test('a refusal to register the commands leaves the old ones playing', async () => {
  const game = await startGame();
  game.discord.fault = ({ method }) =>
    method === 'PUT' && { status: 429, headers: { 'x-ratelimit-scope': 'user', 'retry-after': '3600' } };
  await game.restart(() => game.discord.world.commands.pop());
  expect(game.log).toContain('could not be registered');
  await game.win(game.player('alice'), 'easy');
});

test('what Discord adds to the commands or drops from them causes no registration, but an old limit does', async () => {
  const game = await startGame();
  const { world } = game.discord;
  const registrations = () => game.calls.filter(({ method }) => method === 'PUT').length;
  function asDiscordKeepsIt(node) {
    for (const [locale, name] of Object.entries(node.name_localizations ?? {})) {
      if (name === node.name) delete node.name_localizations[locale];
    }
    node.added_later = true;
    [...(node.options ?? []), ...(node.choices ?? [])].forEach(asDiscordKeepsIt);
  }
  await game.restart(() => world.commands.forEach(asDiscordKeepsIt));
  expect(registrations()).toBe(1);
  await game.restart(() => Object.assign(world.commands[1].options[0], { min_length: 2 }));
  expect(registrations()).toBe(2);
});

test('a long reason from Discord is cut short in the log', () => {
  let line = '';
  createLog({ write: (text) => (line += text) }).warn(
    'Refused',
    Object.assign(new Error('x'.repeat(7700)), { status: 400 }),
  );
  expect(line.length).toBeLessThan(600);
});

test.each([
  [2, undefined],
  [40, /clock is (39|4\d) s ahead/],
  [-40, /clock is (3\d|4\d) s behind/],
])('doctor and start mention a clock that is %i s off only if that is over five', async (seconds, advice) => {
  const host = await startHost();
  writeFileSync(join(host.folder, 'clock.cjs'), `const { now } = Date; Date.now = () => now() + ${seconds * 1000};`);
  const env = { NODE_OPTIONS: '--require ./clock.cjs' };
  for (const { output } of [await host.run(['doctor'], env), await host.start(env)]) {
    expect(output.match(/clock.*/)?.[0]).toEqual(advice && expect.stringMatching(advice));
  }
});

test('doctor names a server that has commands of an earlier bot', async () => {
  const host = await startHost();
  const other = Object.assign(host.discord.addGuild(), { commands: [{ name: 'guess' }] });
  expect((await host.run(['doctor'])).output.match(/Server \d+/g)).toEqual([`Server ${other.id}`]);
});

test('a failure to reach Discord names HTTPS_PROXY, but not its value', async () => {
  const host = await startHost();
  host.discord.fault = () => ({ status: 502 });
  const { output } = await host.run(['start'], {
    HTTPS_PROXY: `http://ann:hunter2@${new URL(host.discord.apiUrl).host}`,
  });
  expect(output).toContain('HTTPS_PROXY is set, but the bot does not use it');
  expect(output).not.toContain('hunter2');
});
