import { PermissionFlagsBits as Can } from 'discord.js';
import { expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { FORBIDDEN, failNext, isRoleChange } from '../support/faults.ts';
import { DAY, HOUR, startGameWithRoles } from '../support/game.ts';
import { dump } from '../support/stores.ts';

const turnOff = async (admin) => admin.press(await admin.slash('/guess-admin champion'), 'Turn off');

const WEEK = 7 * DAY;

/** alice leads the normal board, an hour before Monday. */
async function setUp() {
  const { game, admin, role } = await startGameWithRoles({ at: '2026-03-08T23:00:00Z' });
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await admin.slash('/guess-admin champion @Winner');
  await game.win(alice, 'normal');
  const holders = () => [alice, bob].filter(({ user }) => user.roles?.includes(role)).map(({ user }) => user.username);
  const calls = () => game.calls.filter(isRoleChange).map(({ method }) => method);
  return { game, admin, role, alice, bob, holders, calls };
}

test('the role moves to each week’s champion, stays after a second win, and is removed if there is none', async () => {
  const { game, alice, bob, holders, calls } = await setUp();
  await game.win(bob, 'easy');
  await game.skip(HOUR - 1);
  expect(holders()).toEqual([]);
  expect([await game.skip(1), holders()]).toEqual([[], ['alice']]);
  await game.win(alice, 'normal');
  await game.skip(WEEK);
  await game.win(bob, 'normal');
  await game.skip(WEEK - 1);
  expect([holders(), calls()]).toEqual([['alice'], ['PUT', 'PUT']]);
  await game.skip(1);
  expect(holders()).toEqual(['bob']);
  await game.skip(WEEK);
  expect(holders()).toEqual([]);
});

test('the role moves after downtime over Monday, and after a restart between removing and giving it', async () => {
  const { game, bob, holders } = await setUp();
  await game.restart(() => (game.now += 3 * DAY));
  expect(holders()).toEqual(['alice']);
  await game.win(bob, 'normal');
  failNext(game, 1, (call) => call.method === 'PUT', { status: 502 });
  await game.skip(5 * DAY);
  expect(holders()).toEqual([]);
  await game.restart();
  expect(holders()).toEqual(['bob']);
});

test.each([
  ['changed', 'champion @Winner easy', []],
  ['only looked at', 'champion', ['alice']],
  ['given its mode alone', 'champion mode:normal', ['alice']],
  ['given again', 'champion @Winner normal', ['alice']],
])('when the setting is %s, its holders are as they should be', async (_, line, expected) => {
  const { game, admin, holders } = await setUp();
  await game.skip(HOUR);
  await admin.slash(`/guess-admin ${line}`);
  expect(holders()).toEqual(expected);
});

test('forget removes the role, even while the request that gives it is in flight', async () => {
  const { game, alice, holders, calls } = await setUp();
  const question = await alice.slash('/guess forget');
  game.discord.fault = async () => {
    game.discord.fault = undefined;
    alice.member.press(question.message, 'Confirm');
    await expect.poll(() => game.shown.at(-1).text).toContain('Done');
  };
  await game.skip(HOUR);
  expect([holders(), calls()]).toEqual([[], ['PUT', 'DELETE']]);
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).not.toContain(alice.user.id);
});

test('a role that has become unfit is shown in the settings, and is not given', async () => {
  const { game, admin, role, calls } = await setUp();
  game.discord.editRole(game.guild, role, { permissions: Can.KickMembers });
  expect((await admin.slash('/guess-admin settings')).text).toMatch(/@Winner \(Normal\).*\n⚠️ I cannot give @Winner/);
  expect((await admin.slash('/guess-admin settings')).text).not.toContain('all that I need');
  expect(await admin.slash('/guess-admin champion @Winner hard')).toMatchObject(note('can moderate'));
  await game.skip(HOUR);
  await game.skip(6 * DAY);
  expect(calls()).toEqual([]);
  expect((await admin.slash('/guess-admin log')).text.match(/could not/g)).toHaveLength(1);
});

test('a role that gained a permission is still removed, and a deleted role is logged only when giving it', async () => {
  const { game, admin, role, alice, bob, holders } = await setUp();
  await game.skip(HOUR);
  await game.during(() => game.discord.editRole(game.guild, role, { permissions: Can.KickMembers }));
  await game.skip(WEEK);
  expect(holders()).toEqual([]);

  game.discord.editRole(game.guild, role, { permissions: 0n });
  await game.win(alice, 'normal');
  await game.skip(WEEK);
  game.discord.deleteRole(game.guild, role);
  await game.win(bob, 'normal');
  await game.skip(WEEK);
  expect((await admin.slash('/guess-admin log')).text.match(/could not.*/g)).toEqual([
    expect.stringMatching(/give.*@bob.*deleted/),
  ]);
});

test('a mode alone moves the role to that board’s champion, and the command with no options turns it off', async () => {
  const { game, admin, bob, holders } = await setUp();
  await game.win(bob, 'hard');
  await game.skip(HOUR);
  expect(await game.player('boss', { isManager: true }).slash('/guess-admin champion mode:hard')).toMatchObject(
    note('permission to choose a role'),
  );
  expect(await admin.slash('/guess-admin champion mode:hard')).toMatchObject(note('@Winner (Hard)'));
  expect(holders()).toEqual(['bob']);
  expect(await turnOff(admin)).toMatchObject(note('turned off'));
  expect(await admin.slash('/guess-admin champion mode:hard')).toMatchObject(note('choose a role too'));
  await admin.slash('/guess-admin champion @Winner');
  expect(holders()).toEqual(['alice']);
});

test.each(['remove @alice', 'reset normal'])('%s takes it from the champion, who has no successor', async (line) => {
  const { game, admin, bob, holders } = await setUp();
  await game.win(bob, 'normal', 2);
  await game.skip(HOUR);
  const answer = await admin.slash(`/guess-admin ${line}`);
  if (answer.buttons.length > 0) await admin.press(answer, 'Confirm');
  expect(holders()).toEqual([]);
});

test('the role is given again each week, and is still removed later if Discord refuses that', async () => {
  const { game, alice, holders } = await setUp();
  await game.skip(HOUR);
  alice.user.roles = [];
  await game.win(alice, 'normal');
  await game.skip(WEEK);
  expect(holders()).toEqual(['alice']);
  await game.win(alice, 'normal');
  failNext(game, 1, isRoleChange, FORBIDDEN);
  await game.skip(WEEK);
  await game.skip(WEEK);
  expect(holders()).toEqual([]);
});

test('the role is still removed later if a refused request to give it replaced a pending removal', async () => {
  const { game, admin, holders, calls } = await setUp();
  await game.skip(HOUR);
  failNext(game, 1, isRoleChange, { status: 502 });
  await admin.slash('/guess-admin champion mode:hard');
  failNext(game, 1, isRoleChange, FORBIDDEN);
  await admin.slash('/guess-admin champion mode:normal');
  expect([holders(), calls()]).toEqual([['alice'], ['PUT', 'DELETE', 'PUT']]);
  await game.skip(WEEK);
  expect(holders()).toEqual([]);
});

test('a refused removal is tried again, even with the setting off', async () => {
  const { game, admin, holders, calls } = await setUp();
  await game.skip(HOUR);
  failNext(game, 1, isRoleChange, FORBIDDEN);
  await turnOff(admin);
  expect(calls()).toEqual(['PUT', 'DELETE']);
  expect((await admin.slash('/guess-admin settings')).text).toContain('could not take @Winner back from @alice');
  await game.skip(HOUR);
  expect(holders()).toEqual([]);
});

test("it cannot also be an open giveaway's role, in either order", async () => {
  const { admin } = await setUp();
  const offer = () => admin.slash('/guess-admin giveaway prize:Tea role:@Winner');
  expect(await offer()).toMatchObject(note("the champion's role"));
  await turnOff(admin);
  expect((await offer()).isPrivate).toBe(false);
  expect(await admin.slash('/guess-admin champion @Winner')).toMatchObject(note('prize of an open giveaway'));
});

test("a newer role at the bot's own position is given", async () => {
  const { game, admin, holders } = await setUp();
  for (const other of game.guild.roles) game.discord.editRole(game.guild, other, { position: 1 });
  expect(await admin.slash('/guess-admin champion @Winner')).toMatchObject(note('Saved'));
  await game.skip(HOUR);
  expect(holders()).toEqual(['alice']);
});

test('a new role keeps the mode, and the reply says if no digest will announce the champion', async () => {
  const { game, admin } = await startGameWithRoles();
  game.discord.addRole(game.guild, { name: 'Crown' });
  const { text } = await admin.slash('/guess-admin settings');
  for (const name of ['standing-race', 'digest', 'champion']) expect(text).toContain(`off · /guess-admin ${name}`);
  expect((await admin.slash('/guess-admin champion @Winner hard')).text).toContain('nothing will announce');
  await admin.slash('/guess-admin digest #games true');
  expect((await admin.slash('/guess-admin champion @Crown')).text).toMatch(/^(?!.*announce).*@Crown \(Hard\)/s);
});
