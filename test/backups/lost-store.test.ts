import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expireOldCopies } from '../../src/cli/backups/expiry.ts';
import { backUpAt, backupsIn, deleteSqlite, namesIn, placesOf } from '../support/backups.ts';
import { rowsOf } from '../support/discord.ts';
import { DAY } from '../support/game.ts';
import { startHost, winByHalving } from '../support/process.ts';
import { STORES, seededId, seedMembers } from '../support/stores.ts';

describe.each(STORES)('on $kind', ({ kind, skip, newUrl }) => {
  test.skipIf(skip)('an operator who has set nothing loses the store, is told so, and restores it', async () => {
    const host = await startHost();
    const env = kind === 'Redis' ? { DATABASE_URL: await newUrl() } : {};
    const { file } = placesOf(host);
    const alice = host.player('alice');
    const first = await host.start({ ...env, BACKUP_MINUTES: '0' });
    const score = await winByHalving(alice, 100);
    await first.kill('SIGTERM');
    const second = await host.start(env);
    await expect.poll(() => second.output).toContain('Made a backup');
    await second.kill();
    expect(first.output + second.output).not.toContain('has run before');

    const redis = (command) => String(execFileSync('redis-cli', ['-u', env.DATABASE_URL, command])).trim();
    if (kind === 'Redis') redis('FLUSHALL');
    else deleteSqlite(file);
    const lost = expect.stringMatching(/missing or empty.*run "guessbot restore".*start afresh/);
    expect(await host.run(['start'], env)).toMatchObject({ code: 78, output: lost });
    expect(await host.run(['doctor'], env)).toMatchObject({ code: 1, output: lost });
    expect(kind === 'Redis' ? redis('DBSIZE') !== '0' : existsSync(file)).toBe(false);

    expect(await host.run(['restore'], env)).toMatchObject({ code: 0, output: expect.stringContaining('was made on') });
    const refusal = await host.run(kind === 'Redis' ? ['restore', '--replace'] : ['restore'], env);
    expect(refusal).toMatchObject({
      code: 78,
      output: expect.stringContaining(kind === 'Redis' ? 'FLUSHDB' : '--replace'),
    });
    await host.start(env);
    expect(rowsOf(await alice.slash('/highscores'))).toEqual([expect.stringContaining(`alice · ${score}`)]);
    expect((await alice.slash('/guess start hard')).text).toContain('5 guesses left');
  });
});

test('a store that the bot has emptied is not lost, but one that only erase has written to is', async () => {
  const host = await startHost();
  const { url, folder, file } = placesOf(host);
  await (await host.start()).kill('SIGTERM');
  await backUpAt(Date.now(), url, folder);
  await (await host.start()).kill('SIGTERM');
  writeFileSync(file, '');
  await host.run(['erase', seededId(0)]);
  expect((await host.run(['start'])).output).toContain('missing or empty');
});

test('a new store gets a warning if the bot has run before, but not for a command that another bot left', async () => {
  const host = await startHost();
  host.discord.world.commands = [{ id: '1', name: 'stats', type: 1, description: 'Another bot' }];
  expect((await (await host.start()).kill()).output).not.toContain('has run before');
  deleteSqlite(placesOf(host).file);
  expect((await host.start()).output).toMatch(/warn.*has run before.*wipes its disk.*set them aside/);
});

test('restore with no file says so if this store has no backup, and creates nothing', async () => {
  const host = await startHost();
  expect(await host.run(['restore'])).toMatchObject({
    code: 78,
    output: expect.stringContaining('no automatic backup'),
  });
  expect(namesIn(host.folder)).toEqual([]);
  expect((await host.run(['doctor', '--replace'])).code).toBe(2);
});

test("restoring an older backup keeps today's for 30 days, although the bot's next backup takes its place", async () => {
  const host = await startHost();
  const { url, folder, file } = placesOf(host);
  const data = dirname(file);
  const copies = () => backupsIn(data).map((name) => join(data, name));
  await seedMembers(url, 1);
  const older = await backUpAt(Date.now() - 2 * DAY, url, folder);
  const [bot, alice] = [await host.start({ BACKUP_MINUTES: '0' }), host.player('alice')];
  await winByHalving(alice, 100);
  await bot.kill('SIGTERM');
  const todays = await backUpAt(Date.now(), url, folder);
  expect((await host.run(['restore', older])).code).toBe(78);
  expect((await host.run(['restore', '--replace'])).code).toBe(0);
  expect(copies()).toEqual([]);

  deleteSqlite(file);
  const { output } = await host.run(['restore', older]);
  await backUpAt(Date.now(), url, folder);
  const [copy] = copies();
  expect(output).toContain(`kept for 30 days as ${copy}`);
  expect([todays, copy].map((one) => readFileSync(one, 'utf8').includes(alice.user.id))).toEqual([false, true]);
  expect(statSync(copy).mode & 0o777).toBe(0o600);

  const expire = async () => (await expireOldCopies(url, { info() {}, warn: expect.unreachable }))();
  await expire();
  expect(copies()).toEqual([copy]);
  writeFileSync(copy, readFileSync(await backUpAt(Date.now() - 30 * DAY, url, folder)));
  await expire();
  expect(copies()).toEqual([]);
});
