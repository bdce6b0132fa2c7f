import { describe, expect, onTestFinished, test } from 'vitest';
import { FORMAT } from '../../src/records/index.ts';
import { withFormat } from '../../src/store/backend.ts';
import { backupText } from '../../src/store/backup.ts';
import { ALL_GUILDS } from '../../src/store/keys.ts';
import { MIGRATIONS, migrated } from '../../src/store/migrations/records.ts';
import { Store } from '../../src/store/store.ts';
import { connect, restore, STORES } from '../support/stores.ts';

const OLDER = FORMAT - 1;

/** Installs a migration that marks each record, so that these tests do not depend on the real migrations. */
function useMarkingMigration() {
  const real = MIGRATIONS[OLDER];
  MIGRATIONS[OLDER] = (kind, data) => ({ ...data, migratedAs: kind, dueAt: 7 });
  onTestFinished(() => {
    if (real) MIGRATIONS[OLDER] = real;
    else delete MIGRATIONS[OLDER];
  });
}

test('every earlier format has a migration', () => {
  expect(Object.keys(MIGRATIONS).map(Number)).toEqual(Array.from({ length: OLDER }, (_, index) => index + 1));
});

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  const it = test.skipIf(skip);

  async function olderStore() {
    useMarkingMigration();
    const backend = await connect(await newUrl());
    const older = ['meta', '1:live:round:a', '1:member:a'].map((key) => [key, { format: OLDER, data: {} }]);
    await backend.write(new Map(older).set('1:member:b', withFormat({})));
    return backend;
  }

  it('older records are migrated as they are read, and current ones are left alone', async () => {
    const store = await Store.open(await olderStore());
    expect(store.peek('1', 'round', 'a').migratedAs).toBe('round');
    expect(store.deadlines(7)).toHaveLength(1);
    expect((await store.transact('1', (tx) => tx.get('member', 'a'))).migratedAs).toBe('member');
    expect(await store.transact('1', (tx) => tx.get('member', 'b'))).toEqual({});
  });

  it('opening an older store marks it with today’s format, which older versions refuse', async () => {
    const backend = await olderStore();
    await Store.open(backend);
    expect((await backend.get('meta')).format).toBe(FORMAT);
  });

  it('a restore keeps older records as they are, and they are migrated when the store opens', async () => {
    let text = '';
    for await (const chunk of backupText(await olderStore(), { begunAt: 0, warn: console.error })) text += chunk;
    const url = await newUrl();
    await restore(url, text, 0);
    const store = await Store.open(await connect(url));
    expect(store.peek('1', 'round', 'a').migratedAs).toBe('round');
    expect(await store.transact('1', (tx) => tx.get('member', 'a'))).toEqual({ migratedAs: 'member', dueAt: 7 });
    expect(await store.transact('1', (tx) => tx.get('member', 'b'))).toEqual({});
  });

  it("an upgrade rewrites the live records, and drops a giveaway's note about typed numbers", async () => {
    const backend = await connect(await newUrl());
    const notice = (news) => ({ format: 4, data: { channelId: '2', news } });
    const won = { kind: 'giveaway-won', winnerId: '3', guess: 7, runnersUp: ['4'], hadGap: true };
    await backend.write(
      new Map([
        ['1:live:notice:5-gap', notice({ kind: 'giveaway-gap', id: '5' })],
        ['1:live:notice:6', notice(won)],
      ]),
    );
    expect((await Store.open(backend)).peekAll('1', 'notice')).toHaveLength(1);
    const news = { kind: 'giveaway-won', winners: [{ userId: '3', guess: 7 }], runnersUp: [{ userId: '4' }] };
    expect(await backend.page(ALL_GUILDS, 9)).toEqual([['1:live:notice:6', withFormat({ channelId: '2', news })]]);
  });

  it('a record of an unknown format is treated as damaged', async () => {
    const backend = await connect(await newUrl());
    await backend.write(new Map([['1:live:round:a', { format: -1, data: {} }]]));
    await expect((await Store.open(backend)).transact('1', () => {})).rejects.toThrow('damaged');
  });
});

test.each([
  [
    { kind: 'duel-won', secret: 42 },
    { kind: 'duel-won', secret: 42, loserSecret: 42 },
  ],
  [
    { kind: 'duel-resumed', range: 'one' },
    { kind: 'duel-resumed', ranges: ['one', 'one'] },
  ],
  [
    { kind: 'race-won', secret: 42 },
    { kind: 'race-won', secret: 42 },
  ],
])('an unposted %j of format 2 is migrated', (before, after) => {
  expect(migrated('notice', 2, { channelId: '1', news: before })).toEqual({ channelId: '1', news: after });
});

test.each([
  [
    { kind: 'race-won', standing: { wins: 2 } },
    { kind: 'race-won', record: { wins: 2 } },
  ],
  [
    { kind: 'round-ended', round: { dailyOf: { at: 0, zone: 'America/New_York' } } },
    { kind: 'round-ended', round: { dailyOf: -1 } },
  ],
])('an unposted %j of format 3 is migrated', (before, after) => {
  expect(migrated('notice', 3, { channelId: '1', news: before })).toEqual({ channelId: '1', news: after });
});

test('role changes that format 4 had given up for the week are pending again', () => {
  const champion = { roleId: '1', mode: 'easy' };
  expect(migrated('guild', 4, { champion: { ...champion, holderId: '2', wasRefused: true } })).toEqual({ champion });
  expect(migrated('grant', 4, { isGiven: false, parkedIn: 9, dueAt: 0 })).toEqual({
    isGiven: false,
    obstacle: 'rejected',
    dueAt: 0,
    giveUpAt: 30 * 86_400_000,
  });
});
