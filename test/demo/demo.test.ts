import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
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
