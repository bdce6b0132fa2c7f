import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { msUntilMonday } from '../../src/demo/session.ts';
import { startHost } from '../support/process.ts';

test('the demo plays piped lines, exits at their end, and uses none of the operator’s settings', async () => {
  const host = await startHost();
  const lines = [
    ...['/guess start custom max:1000000000', '1', ':press guess', '2', ':as bob', ':press quit', ':as alice'],
    ...[':press quit', '/highscores', ':pick hell', '/guess start', ':press nothing', '/guess start easy'],
    ...[':skip 10m', '/guess status', ':mute alice', '/guess daily', '5'],
  ];
  const { code, output } = await host.run(['demo'], { DATABASE_URL: 'sqlite://mine.sqlite' }, lines.join('\n'));
  expect(code).toBe(0);
  for (const expected of [
    'alice> 1\n  @alice ⬆️ 1 is too low · 2–1,000,000,000',
    '@alice ⬆️ 2 is too low',
    '(only bob can see this)',
    'You gave up',
    'High scores: Hell',
    'Go on with one of: easy',
    'has a "nothing" button',
    'You have no open round',
    'You need permission to send messages',
    'alice is muted',
  ]) {
    expect(output).toContain(expected);
  }
  expect([host.calls, readdirSync(host.folder)]).toEqual([[], []]);
});

test('the demo plays a giveaway with two winners and a role that comes late, and a standing race', async () => {
  const lines = [
    ...['/guess-mod giveaway prize:A big cake max:1000000 role:@Winner winners:2', ':raise Winner'],
    ...['bob', 'carol'].flatMap((name) => [`:as ${name}`, ':press guess', '1']),
    ...[':skip 1h', ':lower Winner', ':skip 1h'],
    ...[':as alice', '/guess-admin standing-race #games true'],
  ];
  const { output } = await (await startHost()).run(['demo'], {}, lines.join('\n'));
  expect(output).toMatch(/also gets @Winner.*in 60 minutes(.*wins the giveaway){2}.*could not give.*🏁 Race/s);
  for (const name of ['bob', 'carol']) expect(output).toContain(`${name} now has the role Winner`);
});

test('the demo restores a giveaway, which its host reopens', async () => {
  const lines = [
    '/guess-mod giveaway prize:Cake',
    ':restore',
    '/guess-mod stop',
    ':press reopen',
    ':as bob',
    ':press guess',
    '1',
  ];
  const { output } = await (await startHost()).run(['demo'], {}, lines.join('\n'));
  expect(output).toMatch(/restored from a backup.*takes guesses again.*is entered/s);
});

test.each([2, 3, 4, 5, 6, 7, 8])('from March %i, the next Monday is March 9', (day) => {
  const now = Date.UTC(2026, 2, day, 23);
  expect(new Date(now + msUntilMonday(now)).toISOString()).toBe('2026-03-09T12:00:00.000Z');
});

test('the bot sees the days that the demo skips, and so posts the digest of the first', async () => {
  const lines = ['/guess-admin digest #games true', '/guess daily', ':skip 5d'];
  expect((await (await startHost()).run(['demo'], {}, lines.join('\n'))).output).toContain('Played: 1');
});
