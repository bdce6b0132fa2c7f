import { chmodSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockShards } from '../../src/store/adapters/sqlite-locks.ts';
import { withFormat } from '../../src/store/backend.ts';
import { tempFolder } from '../support/folder.ts';
import { startHost } from '../support/process.ts';
import { connect } from '../support/stores.ts';

test.each(['doctor', 'start'])(
  "%s refuses a copy beside a newer -wal file, and keeps the copy's bytes",
  async (command) => {
    const host = await startHost();
    const [live, copy] = ['live', 'copy'].map((name) => join(host.folder, `${name}.sqlite`));
    async function addMembers(count) {
      const backend = await connect(`sqlite://${live}`);
      const keys = Array.from({ length: count }, (_, index) => `${count}:member:${index}`);
      await backend.write(new Map(keys.map((key) => [key, withFormat({ name: 'x'.repeat(500) })])));
      return backend;
    }
    await (await addMembers(1)).close();
    copyFileSync(live, copy);
    await (await addMembers(60)).close();
    await addMembers(2);
    copyFileSync(`${live}-wal`, `${copy}-wal`);

    const bytes = readFileSync(copy);
    expect((await host.run([command], { DATABASE_URL: `sqlite://${copy}` })).output).toContain('copy.sqlite-wal');
    expect(readFileSync(copy).equals(bytes)).toBe(true);
  },
);

test('a lock file that the user may not write to is refused by name', async () => {
  const folder = tempFolder();
  const [database, lock] = [join(folder, 'db'), join(folder, 'db-locks', '0-of-1')];
  mkdirSync(`${database}-locks`);
  for (const file of [database, lock]) writeFileSync(file, '', { mode: 0o444 });
  chmodSync(folder, 0o755);
  // Root may write to any file, so this test acts as another user.
  if (process.getuid() === 0) process.seteuid(65_534);
  const refusal = await lockShards(database, { count: 1, ids: [0] }).catch((error) => error);
  if (process.getuid() === 0) process.seteuid(0);
  expect(refusal.message).toContain(lock);
});
