import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BackupFolder } from '../../src/cli/backups/folder.ts';
import { setStoreAside } from '../../src/cli/backups/set-aside.ts';
import { backUpAt, backupsIn, namesIn, placesOf } from '../support/backups.ts';
import { DAY, HOUR } from '../support/game.ts';
import { startHost, winByHalving } from '../support/process.ts';
import { hasSmallDisks, mountSmallDisk } from '../support/small-disk.ts';
import { dump, newSqliteUrl, seedMembers } from '../support/stores.ts';

const setAsideIn = (data) => namesIn(data).filter((name) => name.startsWith('before-restore'));

/** A store with many members and an old backup of them. A kill has left alice's win in the `-wal` file alone. */
async function withUnmergedWin(members) {
  const host = await startHost();
  const places = placesOf(host);
  await seedMembers(places.url, members);
  const backup = await backUpAt(Date.now() - 2 * HOUR, places.url, places.folder);
  const [bot, alice] = [await host.start({ BACKUP_MINUTES: '0' }), host.player('alice')];
  await winByHalving(alice, 100);
  return { host, ...places, backup, bot, alice, data: dirname(places.file) };
}

test('a kill during a backup loses no earlier one, and the next backup deletes what it left', async () => {
  const { host, folder, backup, bot } = await withUnmergedWin(60_000);
  await bot.kill();
  const before = readFileSync(backup);
  const killed = await host.start();
  await expect.poll(() => namesIn(folder.path).join(), { interval: 2 }).toContain('.partial');
  await killed.kill();
  expect(namesIn(folder.path).join()).toContain('.partial');
  expect(readFileSync(backup).equals(before)).toBe(true);
  const next = await host.start();
  await expect.poll(() => next.output).toContain('Made a backup');
  expect(namesIn(folder.path)).toEqual(backupsIn(folder.path));
});

test('a kill during restore --replace loses neither store, and running it again finishes the job', async () => {
  const { host, url, bot, alice, data } = await withUnmergedWin(60_000);
  await bot.kill();
  const killed = host.spawn(['restore', '--replace']);
  await expect.poll(() => killed.output, { interval: 2 }).toContain('Loaded');
  await killed.kill();
  const [aside] = setAsideIn(data);
  expect(killed.output).toContain(aside);
  expect(namesIn(join(data, aside))).toEqual(['guessbot.sqlite', 'guessbot.sqlite-wal']);
  expect(await host.run(['start'])).toMatchObject({
    code: 78,
    output: expect.stringContaining('restore into it did not finish'),
  });
  expect((await host.run(['restore', '--replace'])).code).toBe(0);
  expect(Object.keys(await dump(url))).toHaveLength(60_000);
  expect(Object.keys(await dump(`sqlite://${data}/${aside}/guessbot.sqlite`)).join()).toContain(alice.user.id);
});

test('a kill between removing the database and removing its -wal file is finished in the same way', async () => {
  const { host, url, file, bot } = await withUnmergedWin(5);
  await bot.kill();
  rmSync(file);
  expect((await host.run(['start'])).output).toContain('missing or empty');
  expect((await host.run(['restore', '--replace'])).code).toBe(0);
  expect(Object.keys(await dump(url))).toHaveLength(5);
});

test('--replace moves nothing while a bot runs or if the backup is bad, and moves a damaged file as it is', async () => {
  const { host, file, backup, bot, data } = await withUnmergedWin(5);
  expect((await host.run(['restore', '--replace'])).output).toContain('another');
  await bot.kill('SIGTERM');
  writeFileSync(join(host.folder, 'cut'), readFileSync(backup).subarray(0, -10));
  expect((await host.run(['restore', 'cut', '--replace'])).code).toBe(78);
  expect(setAsideIn(data)).toEqual([]);
  writeFileSync(file, 'not a database');
  expect((await host.run(['restore', '--replace'])).code).toBe(0);
  expect(readFileSync(join(data, setAsideIn(data)[0], 'guessbot.sqlite'), 'utf8')).toBe('not a database');
});

test("a store that was moved aside is deleted after 30 days, and an operator's own folder is not", async () => {
  const host = await startHost();
  const { file } = placesOf(host);
  mkdirSync(join(dirname(file), 'replaced-abcd'), { recursive: true });
  utimesSync(join(dirname(file), 'replaced-abcd'), 0, 0);
  const folders = [];
  for (const days of [30.1, 29.9]) {
    writeFileSync(file, '');
    folders.push(await setStoreAside(file, Date.now() - days * DAY));
  }
  await host.start();
  expect([...folders, join(dirname(file), 'replaced-abcd')].map(existsSync)).toEqual([false, true, true]);
});

describe.skipIf(!hasSmallDisks)('on a full disk', () => {
  async function withBackupOnSmallDisk() {
    const host = await startHost();
    const source = await newSqliteUrl();
    await seedMembers(source, 5000);
    const disk = await mountSmallDisk(host);
    const backup = join(disk.data, 'backups', basename(placesOf(host).folder.fileFor(Date.now() - 2 * HOUR)));
    const made = await backUpAt(Date.now() - 2 * HOUR, source, new BackupFolder({ DATABASE_URL: source }));
    mkdirSync(dirname(backup));
    writeFileSync(backup, readFileSync(made));
    expect((await host.run(['restore'])).code).toBe(0);
    return { host, disk, backup, before: readFileSync(backup) };
  }

  test('a backup fails with the cause, changes no earlier one, and play goes on', async () => {
    const { host, disk, backup, before } = await withBackupOnSmallDisk();
    disk.fill(400_000);
    const bot = await host.start();
    await expect.poll(() => bot.output).toMatch(/warn.*no space left.*No backup could be made/);
    expect([namesIn(dirname(backup)), readFileSync(backup).equals(before)]).toEqual([[basename(backup)], true]);
    expect((await host.player('alice').slash('/guess start hard')).text).toContain('5 guesses left');
  });

  test('restore --replace fails with the cause, loses neither store, and works once there is room', async () => {
    const { host, disk, backup, before } = await withBackupOnSmallDisk();
    const store = readFileSync(join(disk.data, 'guessbot.sqlite'));
    disk.fill(200_000);
    expect(await host.run(['restore', '--replace'])).toMatchObject({
      code: 1,
      output: expect.stringMatching(/disk is full.*free space/),
    });
    expect(readFileSync(join(disk.data, setAsideIn(disk.data)[0], 'guessbot.sqlite')).equals(store)).toBe(true);
    expect(readFileSync(backup).equals(before)).toBe(true);
    disk.free();
    expect((await host.run(['restore', '--replace'])).output).toContain('Restored 5000 records');
  });
});
