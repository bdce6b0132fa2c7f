import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { FORMAT } from '../../src/records/index.ts';
import { withFormat } from '../../src/store/backend.ts';
import { restoreInto } from '../../src/store/backup.ts';
import { rowsOf } from '../support/discord.ts';
import { startGame } from '../support/game.ts';
import { startHost, winByHalving } from '../support/process.ts';
import { freePort } from '../support/redis.ts';
import { connect, dump, STORES } from '../support/stores.ts';

async function backedUp() {
  const host = await startHost();
  const url = `sqlite://${join(host.folder, 'data', 'guessbot.sqlite')}`;
  const backend = await connect(url);
  await backend.write(
    new Map(Array.from({ length: 2500 }, (_, index) => [`1:member:${index}`, withFormat({ index })])),
  );
  await backend.close();
  expect((await host.run(['backup', 'all.jsonl'])).output).toMatch(/Copied \d+ records…\n(.*\n)*Wrote 2500 records/);
  return { host, url, file: join(host.folder, 'all.jsonl') };
}

describe.each(STORES)('with $kind', ({ newUrl, skip }) => {
  test.skipIf(skip)('a backup taken in mid-round moves there, plays on, and moves back', async () => {
    const host = await startHost();
    const there = { DATABASE_URL: await newUrl() };
    const bot = await host.start();
    const alice = host.player('alice');
    await winByHalving(alice, 100);
    await alice.slash('/guess start custom max:1000000000');
    expect((await host.run(['backup', 'a.jsonl'], { DISCORD_TOKEN: '' })).code).toBe(0);
    await bot.kill();
    expect((await host.run(['restore', 'a.jsonl'], there)).code).toBe(0);
    expect((await host.run(['restore', 'a.jsonl'], there)).output).toMatch(/already holds data.*(aside|FLUSHDB)/);

    await host.start(there);
    expect((await alice.say(1)).text).toContain('too low');
    expect(rowsOf(await alice.slash('/highscores'))).toHaveLength(1);
    expect((await host.run(['restore', 'a.jsonl'], there)).output).toContain('another');
    const back = `sqlite://${join(host.folder, 'back.sqlite')}`;
    await host.run(['backup', 'b.jsonl'], there);
    await host.run(['restore', 'b.jsonl'], { DATABASE_URL: back });
    expect(await dump(back)).toEqual(await dump(there.DATABASE_URL));
  });

  test.skipIf(skip)('a name of any characters stays on one line of a backup, and comes back the same', async () => {
    const host = await startHost();
    const from = { DATABASE_URL: await newUrl() };
    const to = { DATABASE_URL: await newUrl() };
    const name = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit)).join('');
    const backend = await connect(from.DATABASE_URL);
    await backend.write(new Map([['1:member:1', withFormat({ name })]]));
    await backend.close();

    await host.run(['backup', 'a.jsonl'], from);
    const text = readFileSync(join(host.folder, 'a.jsonl'), 'utf8');
    expect(text.match(/[\n\v\f\r\u0085\u2028\u2029]/g)).toEqual(['\n', '\n', '\n']);
    expect((await host.run(['restore', 'a.jsonl'], to)).code).toBe(0);
    expect(await (await connect(to.DATABASE_URL)).get('1:member:1')).toEqual(withFormat({ name }));
  });
});

test('a damaged backup is refused before anything is written', async () => {
  const { host, file } = await backedUp();
  const text = readFileSync(file, 'utf8');
  for (const [spoilt, complaint] of [
    [text.slice(0, text.lastIndexOf('{"records')), 'cut short'],
    [text.slice(0, 5000), 'is damaged'],
    [text.replace('"index":7}', '"index":8}'), 'checksum'],
    [text.replace(`"format":${FORMAT}`, `"format":${FORMAT + 1}`), 'newer'],
    [text + text, 'line 2503 is damaged'],
    [`${text.split('\n')[0]}\n${'x'.repeat(2 ** 24 + 1)}\n`, 'over 16 MB'],
    [gzipSync(text), 'gzipped'],
    [Buffer.from(`\ufeff${text}`, 'utf16le'), 'UTF-16'],
    [Buffer.from(text, 'utf16le').swap16(), 'UTF-16'],
    ['name,score\n', 'not a guessbot backup'],
  ]) {
    writeFileSync(file, spoilt);
    const { code, output } = await host.run(['restore', file], { DATABASE_URL: 'sqlite://new.sqlite' });
    expect([code, output]).toEqual([78, expect.stringContaining(complaint)]);
  }
  expect(existsSync(join(host.folder, 'new.sqlite'))).toBe(false);
});

test('half a restore is not played on, and a second restore mends it, also from a file saved on Windows', async () => {
  const { host, url, file } = await backedUp();
  const env = { DATABASE_URL: `sqlite://${join(host.folder, 'new.sqlite')}` };
  async function* interrupted() {
    yield [['2:member:1', withFormat({})]];
    throw new Error('interrupted');
  }
  await expect(restoreInto(await connect(env.DATABASE_URL), interrupted())).rejects.toThrow('interrupted');
  expect((await host.run(['start'], env)).output).toContain('did not finish');
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect((await host.run(['restore', file], env)).code).toBe(0);
  expect(await dump(env.DATABASE_URL)).toEqual(await dump(url));
});

test('a backup neither invents a database nor overwrites one', async () => {
  const { host } = await backedUp();
  expect((await host.run(['backup', 'x'], { DATABASE_URL: 'sqlite://typo.sqlite' })).output).toContain(
    'does not exist',
  );
  expect((await host.run(['backup', 'data/guessbot.sqlite'])).output).toContain('the database itself');
  expect(await host.run(['backup', 'no/such/folder'])).toMatchObject({
    code: 78,
    output: expect.stringMatching(/folder .*such does not exist/),
  });
  expect((await host.run(['backup', 'data'])).output).toContain('is a folder');
});

test('doctor says what is well and what to mend, beside a running bot', async () => {
  const host = await startHost({ messageContent: false });
  expect(await host.run(['doctor'])).toMatchObject({
    code: 0,
    output: expect.stringMatching(/^ok .*token.*\nnote .*Message Content.*\nnote .*commands.*\nnote .*no store/),
  });
  expect(readdirSync(host.folder)).toEqual([]);
  await host.start();
  expect((await host.run(['doctor'])).output).toMatch(/ok .*commands.*\nok .*store/);
  writeFileSync(join(host.folder, 'bad'), 'not a database '.repeat(99));
  expect(await host.run(['doctor'], { DISCORD_TOKEN: 'wrong', DATABASE_URL: 'sqlite://bad' })).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^FAIL .*DISCORD_TOKEN.*\nFAIL DATABASE_URL/),
  });
  expect(host.refusals.splice(0)).toHaveLength(1);
});

test('health follows the gateway, and every metric has the prefix', async () => {
  const port = await freePort();
  const game = await startGame({ env: { HTTP_PORT: String(port) } });
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  await game.win(game.player('alice'), 'easy');
  const metrics = await (await get('/metrics')).text();
  expect(metrics).toContain('guessbot_outcomes_total{kind="round-ended"} 1');
  expect(metrics).not.toMatch(/^(?!#|guessbot_)./m);
  expect(await (await get('/healthz')).json()).toEqual({ gateway: true, store: true, discord: true });
  expect((await get('/')).status).toBe(404);

  const taken = await (await startHost()).run(['start'], { HTTP_PORT: String(port) });
  expect([taken.code, taken.output]).toEqual([78, expect.stringContaining('HTTP_PORT')]);
  game.discord.gateway.disconnect(4004);
  await game.running.failed;
  expect((await get('/healthz')).status).toBe(503);
});

test('logs are JSON lines that hold nothing a member typed', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start custom max:1000000');
  game.discord.fault = () => ({ status: 403, code: 50013 });
  await alice.say('987654');
  const entries = game.log.trim().split('\n').map(JSON.parse);
  expect(entries.at(-1)).toMatchObject({ level: 'warn', msg: 'Discord refused a message' });
  expect(game.log).not.toMatch(/987,?654|alice|fake-discord\.token/);
});

test('a restore names each giveaway that it brings back', async () => {
  const [game, host] = [await startGame(), await startHost()];
  const mod = game.player('mod', { isModerator: true });
  await mod.slash('/guess-mod giveaway prize:Teapot');
  await mod.in(game.discord.addChannel(game.guild)).slash('/guess race');
  await host.run(['backup', 'a.jsonl'], { DATABASE_URL: `sqlite://${game.file}` });
  const { output } = await host.run(['restore', 'a.jsonl']);
  expect(output.match(/A giveaway.*/g)).toEqual([
    `A giveaway in channel ${game.channel.id} of server ${game.guild.id} waits for its host to use /guess-mod stop or /guess-admin stop.`,
  ]);
});
