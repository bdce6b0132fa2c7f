import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startAutomaticBackups } from '../../src/cli/backups/automatic.ts';
import { erasureNoter } from '../../src/cli/backups/erasure-notes.ts';
import { begunAtOf } from '../../src/cli/backups/file.ts';
import { BackupFolder } from '../../src/cli/backups/folder.ts';
import { SOURCE } from '../../src/cli/env-file.ts';
import { createLog } from '../../src/cli/log.ts';
import { readStorageSettings } from '../../src/cli/settings.ts';
import { hashedIdOf } from '../../src/store/keys.ts';
import { recordOwner } from '../../src/store/owner.ts';
import { backUpAt, namesIn, placesOf } from '../support/backups.ts';
import { DAY, HOUR, SECOND } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { freePort } from '../support/redis.ts';
import { connect, newSqliteUrl, seededId, seedMembers } from '../support/stores.ts';

const START = Date.parse('2026-03-04T12:00:00Z');
const timesIn = (log, words) => log.split(words).length - 1;

/** A store with one member, and a schedule whose clock the test sets. */
async function withStore() {
  const url = await newSqliteUrl();
  await seedMembers(url, 1);
  const backend = await connect(url);
  await recordOwner(backend, '1');
  const table = { url, backend, folder: new BackupFolder({ DATABASE_URL: url }), now: START, log: '', readings: 0 };
  table.start = (changes) => {
    const now = () => ++table.readings && table.now;
    const log = createLog({ write: (line) => (table.log += line) });
    table.stop = startAutomaticBackups({ ...table, everyMs: HOUR, now, log, ...changes });
    onTestFinished(table.stop);
  };
  /** Resolves once the schedule has read the clock again, and has finished any backup that this began. */
  table.nextCheck = async () => {
    const readings = table.readings;
    await expect.poll(() => table.readings).toBeGreaterThan(readings + 4);
  };
  return table;
}

test('a restart puts no backup off, and each UTC day has one private file', async () => {
  const table = await withStore();
  const { url, folder } = table;
  const file = await backUpAt(START - HOUR + SECOND, url, folder);
  table.start();
  await table.nextCheck();
  expect(await begunAtOf(file)).toBe(START - HOUR + SECOND);
  table.now += SECOND;
  await expect.poll(() => begunAtOf(file)).toBe(START + SECOND);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  table.now += DAY;
  await expect.poll(() => timesIn(table.log, 'Made a backup')).toBe(2);
  expect(namesIn(folder.path)).toEqual([expect.stringContaining('2026-03-04'), expect.stringContaining('2026-03-05')]);
});

test("a backup is followed by deleting what is old, and no file that is not the bot's", async () => {
  const table = await withStore();
  const { url, folder } = table;
  const other = new BackupFolder({ DATABASE_URL: 'redis://other', BACKUP_DIR: folder.path });
  const own = [];
  for (const days of [1, 2, 3, 4, 5, 6, 7, -2]) own.push(await backUpAt(START - days * DAY, url, folder));
  const [othersRecent, othersOld] = [
    await backUpAt(START - 29 * DAY, url, other),
    await backUpAt(START - 31 * DAY, url, other),
  ];
  const write = (file, text = 'my notes') => writeFileSync(file, text) ?? file;
  const kept = [
    ...[...own.slice(0, 6), folder.fileFor(START), othersRecent],
    ...[write(`${other.fileFor(START)}.7.partial`), write(folder.fileFor(START - 40 * DAY))],
    write(join(folder.path, 'mine.jsonl'), readFileSync(othersOld)),
  ];
  write(`${own[0]}.7.partial`);
  const noteAt = (days, userId) => erasureNoter({ DATABASE_URL: url }, () => START - days * DAY)('1', userId);
  await noteAt(30.5, '2');
  await noteAt(31.5, '3');
  table.start();
  const note = `erased-1-${hashedIdOf('1', '2')}.txt`;
  await expect.poll(() => namesIn(folder.path)).toEqual([note, ...kept.map((file) => basename(file))].sort());
});

test('a store that is emptied during a backup replaces no earlier one', async () => {
  const table = await withStore();
  const { url, folder, backend } = table;
  await backUpAt(START - 40 * DAY, url, folder);
  const file = await backUpAt(START - 2 * HOUR, url, folder);
  async function* snapshot() {
    yield* backend.snapshot();
    await backend.write(new Map([['owner', undefined]]));
  }
  table.start({ backend: { ...backend, snapshot } });
  await expect.poll(() => table.log).toMatch(/warn.*emptied/);
  await table.stop();
  expect([await begunAtOf(file), namesIn(folder.path).length]).toEqual([START - 2 * HOUR, 2]);
});

test('an empty store is not backed up', async () => {
  const table = await withStore();
  await table.backend.write(new Map([[`1:member:${seededId(0)}`, undefined]]));
  table.start();
  await table.nextCheck();
  expect([table.log, existsSync(table.folder.path)]).toEqual(['', false]);
});

test('a clock that is put back delays no backup', async () => {
  const table = await withStore();
  table.start();
  await expect.poll(() => table.log).toContain('Made a backup');
  table.now -= 400 * DAY;
  await expect.poll(() => namesIn(table.folder.path)).toEqual([basename(table.folder.fileFor(table.now))]);
});

test('the name of a backup follows its store, however the two are moved or the address is spelt', () => {
  const nameOf = (DATABASE_URL, BACKUP_DIR) => basename(new BackupFolder({ DATABASE_URL, BACKUP_DIR }).fileFor(START));
  expect(nameOf('sqlite:///here/a.sqlite')).toBe(nameOf('sqlite:///there/a.sqlite'));
  expect(nameOf('sqlite:///here/a.sqlite', '/all')).not.toBe(nameOf('sqlite:///there/a.sqlite', '/all'));
  expect(nameOf('redis://db')).toBe(nameOf('redis://user:secret@db:6379/0'));
  expect(nameOf('redis://db')).not.toBe(nameOf('redis://db/1'));
});

test('only the process with shard 0 makes backups, and every process reports their time', async () => {
  const [host, port] = [await startHost(), await freePort()];
  const { url, folder } = placesOf(host);
  await seedMembers(url, 1);
  const second = await host.start({ SHARD_COUNT: '2', SHARD_IDS: '1', HTTP_PORT: String(port) });
  const first = await host.start({ SHARD_COUNT: '2', SHARD_IDS: '0' });
  await expect.poll(() => first.output).toContain('Made a backup');
  expect(second.output).not.toContain('Made a backup');
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics).toContain(`guessbot_last_backup_timestamp_seconds ${(await folder.newest()).begunAt / 1000}\n`);
  expect((await host.run(['doctor'])).output).toMatch(/ok +The newest automatic backup .* \(\d+ s ago\)/);
});

test.each([
  [{ BACKUP_MINUTES: '1441' }, 'BACKUP_MINUTES must be a whole number from 0 to 1440'],
  [{ BACKUP_DIR: '~/backups' }, 'BACKUP_DIR has a ~'],
  [{ BACKUP_DIR: 's3://bucket' }, 'BACKUP_DIR must be the path of a folder'],
  [{ BACKUP_DIR: 'disk', [SOURCE]: 'BACKUP_DIR=disk#2/backups' }, 'BACKUP_DIR is cut short'],
])('%o is refused', (env, words) => {
  expect(() => readStorageSettings(env)).toThrow(words);
});
