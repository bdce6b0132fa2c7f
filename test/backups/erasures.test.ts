import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BackupFolder } from '../../src/cli/backups/folder.ts';
import { withFormat } from '../../src/store/backend.ts';
import { restoreInto } from '../../src/store/backup.ts';
import { hashedIdOf } from '../../src/store/keys.ts';
import { Store } from '../../src/store/store.ts';
import { backUpAt, namesIn, placesOf } from '../support/backups.ts';
import { startGame } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { connect, dump, newSqliteUrl } from '../support/stores.ts';

/** A game whose erasures are noted. `restore` loads a backup into a new store, and resolves to that store's text. */
async function startWithNotes(env) {
  const host = await startHost();
  const BACKUP_DIR = join(host.folder, 'notes');
  const game = await startGame({ env: { BACKUP_DIR, BACKUP_MINUTES: '1440', ...env } });
  const url = `sqlite://${game.file}`;
  return {
    game,
    notes: () => namesIn(BACKUP_DIR).filter((name) => name.startsWith('erased')),
    forget: async (player) => player.press(await player.slash('/guess forget'), 'Confirm'),
    erase: (id) => host.run(['erase', id], { DATABASE_URL: url, BACKUP_DIR }),
    backUp: () => backUpAt(++game.now, url, new BackupFolder({ DATABASE_URL: `sqlite://${host.folder}/other` })),
    async restore(file) {
      const { output } = await host.run(['restore', file, '--replace'], { BACKUP_DIR });
      return { output, stored: JSON.stringify(await dump(placesOf(host).url)) };
    },
  };
}

test('a restore repeats forget and both kinds of erase, each in its own server only', async () => {
  const { game, notes, forget, erase, backUp, restore } = await startWithNotes();
  const [alice, bob, carol, dave] = ['alice', 'bob', 'carol', 'dave'].map((name) =>
    game.player(name, { isManager: true }),
  );
  const abroad = game.discord.addChannel(game.discord.addGuild());
  for (const player of [alice, bob, carol, dave, alice.in(abroad)]) await game.win(player, 'easy');
  const file = await backUp();
  await forget(alice);
  await forget(game.player('stranger'));
  await dave.press(await dave.slash('/guess-admin erase @bob'), 'Confirm');
  await game.running.stop();
  await erase(carol.user.id);
  expect(notes()).toHaveLength(3);

  const { output, stored } = await restore(file);
  expect(output).toContain('Erasures repeated: 3');
  for (const { user } of [alice, bob, carol]) expect(notes().join()).not.toContain(user.id);
  for (const { user } of [bob, carol]) expect(stored).not.toContain(user.id);
  expect(stored).not.toContain(`${game.guild.id}:member:${alice.user.id}`);
  expect(stored).toContain(`${abroad.guild.id}:member:${alice.user.id}`);
  expect(stored).toContain(dave.user.id);
});

test('a member who came back before the backup is kept, unless the backup does not say when it was begun', async () => {
  const { game, forget, backUp, restore } = await startWithNotes();
  const alice = game.player('alice');
  await game.win(alice, 'easy');
  await forget(alice);
  await game.win(alice, 'easy');
  const file = await backUp();
  expect((await restore(file)).stored).toContain(alice.user.id);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/,"begunAt":".*?"/, ''));
  expect((await restore(file)).stored).not.toContain(alice.user.id);
});

test("an erasure also removes a forgotten member's used quota from the restored store", async () => {
  const { game, notes, forget, backUp, restore } = await startWithNotes();
  const [alice, admin] = [game.player('alice'), game.player('admin', { isManager: true })];
  await game.win(alice, 'easy');
  await forget(alice);
  const file = await backUp();
  await admin.press(await admin.slash('/guess-admin erase @alice'), 'Confirm');
  expect(notes()).toHaveLength(1);
  expect((await restore(file)).stored).not.toContain(hashedIdOf(game.guild.id, alice.user.id));
});

test.each([
  ['backups are off', { BACKUP_MINUTES: '0' }, false],
  ['the note cannot be written', { BACKUP_DIR: '/dev/null/backups' }, true],
])('a member is still erased if %s', async (_, env, isLogged) => {
  const { game, notes, forget } = await startWithNotes(env);
  const alice = game.player('alice');
  await game.win(alice, 'easy');
  expect((await forget(alice)).text).toContain('I have erased');
  expect([notes(), game.log.includes('could not be noted')]).toEqual([[], isLogged]);
});

test('the bot cannot start on a restored store before its erasures are repeated', async () => {
  const backend = await connect(await newSqliteUrl());
  async function stopHalfway() {
    await Store.openWhileRestoring(backend, ['1']);
    throw new Error('killed');
  }
  await expect(restoreInto(backend, [[['1:member:2', withFormat({})]]], stopHalfway)).rejects.toThrow('killed');
  await expect(Store.open(backend)).rejects.toThrow('did not finish');
});
