import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUpBeforeUpgrade } from '../../src/cli/backups/upgrade.ts';
import { withFormat } from '../../src/store/backend.ts';
import { tempFolder } from '../support/folder.ts';
import { DAY } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { connect, dump, STORES } from '../support/stores.ts';

const backupsIn = (folder) => readdirSync(folder).filter((name) => name.includes('.jsonl'));
const withoutOwner = ({ meta, owner, ...records }) => records;

async function hostWith(fixture) {
  const host = await startHost();
  const data = join(host.folder, 'data');
  mkdirSync(data);
  copyFileSync(new URL(`../fixtures/${fixture}.sqlite`, import.meta.url), join(data, 'guessbot.sqlite'));
  return { host, data, url: `sqlite://${data}/guessbot.sqlite` };
}

test.each([
  ['format-1-full', 1],
  ['format-4', 4],
])('an upgrade of %s leaves a backup that restores every record as it was', async (fixture, format) => {
  const { host, data, url } = await hostWith(fixture);
  const before = withoutOwner(await dump(url));
  expect((await host.run(['doctor'])).output).toContain('upgrade');
  const { output } = await (await host.start()).kill('SIGTERM');
  const [file] = /[^\s"]+\.jsonl/.exec(output);
  expect(withoutOwner(await dump(url))).not.toEqual(before);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  // An earlier release refuses a backup that has any line of a later format.
  expect(new Set(readFileSync(file, 'utf8').match(/"format":\d+/g))).toEqual(new Set([`"format":${format}`]));

  const restored = `sqlite://${host.folder}/restored.sqlite`;
  expect((await host.run(['restore', file], { DATABASE_URL: restored })).code).toBe(0);
  // A restore marks each giveaway.
  expect(withoutOwner(await dump(restored))).toMatchObject(before);

  expect((await host.run(['doctor'])).output).not.toMatch(/upgrade/i);
  await (await host.start()).kill('SIGTERM');
  expect(backupsIn(data)).toHaveLength(1);
});

test('erase also makes that backup', async () => {
  const { host, data } = await hostWith('format-4');
  expect((await host.run(['erase', '200000000000000001'])).output).toContain(join(data, backupsIn(data)[0]));
});

test("a start deletes an upgrade's backups after 30 days, and no other backup", async () => {
  const { host, data } = await hostWith('format-4');
  const ages = {
    'before-upgrade-2026-01-01-0000000a.jsonl': 31,
    'before-upgrade-2026-01-01-0000000b.jsonl.7.partial': 31,
    'before-upgrade-2026-01-03-0000000c.jsonl': 29,
    'mine.jsonl': 31,
  };
  for (const [name, days] of Object.entries(ages)) {
    writeFileSync(join(data, name), '');
    utimesSync(join(data, name), new Date(), new Date(Date.now() - days * DAY));
  }
  await host.start();
  expect(Object.keys(ages).map((name) => existsSync(join(data, name)))).toEqual([false, false, true, true]);
});

const redis = STORES.find(({ kind }) => /redis/i.test(kind));

test.skipIf(redis.skip)('on Redis the backup goes into data/, and without it the store is not upgraded', async () => {
  const [host, url] = [await startHost(), await redis.newUrl()];
  const backend = await connect(url);
  await backend.write(new Map(['meta', '1:live:block:2'].map((key) => [key, { format: 4, data: {} }])));
  const before = await dump(url);
  const blocked = await startHost();
  writeFileSync(join(blocked.folder, 'data'), '');
  const refusal = await blocked.run(['start'], { DATABASE_URL: url });
  expect(refusal).toMatchObject({ code: 78, output: expect.stringContaining(join(blocked.folder, 'data')) });
  expect([await dump(url), (await backend.get('meta')).format]).toEqual([before, 4]);
  await host.start({ DATABASE_URL: url });
  expect(backupsIn(join(host.folder, 'data'))).toHaveLength(1);
});

test("a backup is dropped if another shard's process upgrades the store while it is being made", async () => {
  const folder = tempFolder();
  const url = `sqlite://${folder}/shared.sqlite`;
  const backend = await connect(url);
  await backend.write(new Map([['meta', { format: 4, data: {} }]]));
  async function* snapshot() {
    await backend.write(new Map(['meta', '1:member:2'].map((key) => [key, withFormat({})])));
    yield* backend.snapshot();
  }
  await backUpBeforeUpgrade(url, { ...backend, snapshot }, { info: expect.unreachable });
  expect(backupsIn(folder)).toEqual([]);
});
