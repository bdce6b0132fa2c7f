import { PermissionFlagsBits as Can, GatewayCloseCodes } from 'discord.js';
import { expect, test } from 'vitest';
import { everyoneIn, OWNER_ID } from '../../src/fake-discord/world.ts';
import { note } from '../support/discord.ts';
import { FORBIDDEN, failNext, isRoleChange } from '../support/faults.ts';
import { DAY, HOUR, MINUTE, SECOND, startGameWithRoles } from '../support/game.ts';
import { dump } from '../support/stores.ts';

async function setUp() {
  const { game, admin, role } = await startGameWithRoles();
  const alice = game.player('alice');
  const offer = (name, host = admin) => host.slash(`/guess-mod giveaway prize:Nitro role:@${name}`);
  return {
    game,
    admin,
    role,
    alice,
    offer,
    /** alice is the only entrant, and `meanwhile` happens before the draw. Resolves to all that the draw posts. */
    async win(meanwhile) {
      await alice.enter(await offer('Winner'), 1);
      await game.during(() => meanwhile?.());
      return (await game.skip(HOUR)).map(({ text }) => text).join('\n');
    },
    settings: async () => (await admin.slash('/guess-admin settings')).text,
    calls: () => game.calls.filter(isRoleChange).length,
    log: async () => (await admin.slash('/guess-admin log')).text,
  };
}

test("each of a giveaway's winners gets its role, once", async () => {
  const { game, admin, role, calls } = await setUp();
  const card = await admin.slash('/guess-admin giveaway prize:Nitro role:@Winner winners:2');
  expect(card.text).toContain('also gets @Winner');
  const members = ['a', 'b', 'c'].map((name) => game.player(name));
  for (const [index, member] of members.entries()) await member.enter(card, 1000 - index);
  await game.skip(HOUR);
  await game.restart(() => (game.now += HOUR));
  expect([members.map(({ user }) => user.roles), calls()]).toEqual([[[role], [role], undefined], 2]);
});

test.each([
  ['Administrator', { permissions: Can.Administrator }, 'can moderate'],
  ['Timeout Members', { permissions: Can.ModerateMembers }, 'can moderate'],
  ['Manage Messages', { permissions: Can.ManageMessages }, 'can moderate'],
  ['Mention Everyone', { permissions: Can.MentionEveryone }, 'ping everyone'],
  ['an integration behind it', { managed: true }, 'manages it'],
  ["a place above the bot's", { position: 6 }, 'not below my top role'],
  ["a place above the chooser's", { position: 4 }, 'not below your own'],
])('a role with %s is refused, with its reason', async (_, fields, reason) => {
  const { game, offer } = await setUp();
  game.discord.addRole(game.guild, { name: 'Unfit', ...fields });
  expect(await offer('Unfit')).toMatchObject(note(reason));
});

test('@everyone and a role with power in one channel are refused, as is any role without Manage Roles', async () => {
  const { game, offer } = await setUp();
  const { discord, guild } = game;
  expect(await offer('everyone')).toMatchObject(note('Everyone has it'));
  discord.addChannel(guild, {
    allows: { role: discord.addRole(guild, { name: 'Local' }), permissions: Can.ManageMessages },
  });
  expect(await offer('Local')).toMatchObject(note('in at least one channel'));
  const roles = [discord.addRole(guild, { name: 'High', position: 4 })];
  const mod = game.player('mod', { isModerator: true, roles, allowedHere: Can.ManageRoles });
  expect((await offer('Winner', mod)).text).toBe('You need the Manage Roles permission to choose a role.');
  discord.editRole(guild, guild.botRole, { permissions: 0n });
  expect(await offer('Winner')).toMatchObject(note('I need the Manage Roles'));
});

test('the owner outranks every role', async () => {
  const { game, offer } = await setUp();
  const owner = game.player('owner', { id: OWNER_ID, isManager: true, isModerator: true });
  expect((await offer('Winner', owner)).text).toContain('also gets @Winner');
});

test.each([
  ['gained a power', { permissions: Can.BanMembers }, 'can moderate'],
  ['been raised', { position: 9 }, 'my top role'],
])('a role that has %s stays pending, is reported once, and is given when that is fixed', async (_, change, reason) => {
  const { game, role, alice, win, calls, log, settings } = await setUp();
  const refusal = new RegExp(`could not give @Winner to @alice.*${reason}`, 'g');
  const posted = await win(() => game.discord.editRole(game.guild, role, change));
  expect(posted).toMatch(/^@alice wins the giveaway.*could not give/s);
  expect(await game.during(() => game.restart(() => (game.now += 29 * DAY)))).toEqual([]);
  expect([posted, await log(), await settings()].map((text) => text.match(refusal)?.length)).toEqual([1, 1, 1]);
  expect(calls()).toBe(0);

  await game.during(() => game.discord.editRole(game.guild, role, { permissions: 0n, position: 1 }));
  await game.skip(HOUR);
  expect(alice.user.roles).toEqual([role]);
  expect(await settings()).not.toContain('@alice');
});

test.each([
  ['the role is deleted', ({ game, role }) => game.discord.deleteRole(game.guild, role), 0, 'has been deleted'],
  [
    'the winner leaves',
    ({ game }) => failNext(game, 9, isRoleChange, { status: 404, code: 10007 }),
    1,
    'left the server',
  ],
])('if %s, that is reported and no role change stays pending', async (_, change, requests, reason) => {
  const table = await setUp();
  const { game, win, calls, log, settings } = table;
  expect(await win(() => change(table))).toContain(reason);
  await game.skip(DAY);
  expect([calls(), await log()]).toEqual([requests, expect.stringContaining(reason)]);
  expect(await settings()).not.toContain('@alice');
});

test.each([
  [{ status: 403, code: 60003 }, 'two-factor'],
  [FORBIDDEN, 'did not accept'],
])('a refusal of %o is tried again slowly, but at least hourly, for 30 days', async (fault, reason) => {
  const { game, win, calls, log, settings } = await setUp();
  expect(await win(() => failNext(game, 999, isRoleChange, fault))).toContain(reason);
  await game.skip(5 * SECOND - 1);
  expect(calls()).toBe(1);
  for (let hour = 0; hour < 15; hour++) await game.skip(HOUR);
  await game.skip(30 * MINUTE);
  expect(calls()).toBe(16);
  await game.skip(30 * DAY);
  await game.skip(DAY);
  expect([calls(), (await log()).match(/could not give/g).length]).toEqual([16, 1]);
  expect(await settings()).not.toContain('@alice');
});

test('a server error is only tried again, also after a restart', async () => {
  const { game, role, alice, win, calls, log, settings } = await setUp();
  expect(await win(() => failNext(game, 2, isRoleChange, { status: 502 }))).toMatch(/^@alice wins(?!.*could not)/s);
  expect(await settings()).toContain('still trying to give @Winner to @alice');
  await game.skip(5 * SECOND - 1);
  expect(calls()).toBe(1);
  await game.skip(1);
  await game.restart();
  expect([alice.user.roles, calls()]).toEqual([[role], 3]);
  expect(await log()).not.toContain('could not');
});

test('after 30 days of server errors, the log says that the role was not given', async () => {
  const { game, win, log } = await setUp();
  await win(() => failNext(game, 99, isRoleChange, { status: 502 }));
  await game.skip(30 * DAY);
  expect(await log()).toContain('could not give');
});

test('forgetting drops a pending role change', async () => {
  const { game, alice, win } = await setUp();
  await win(() => failNext(game, 1, isRoleChange, { status: 502 }));
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  await game.skip(HOUR);
  expect(alice.user.roles).toBeUndefined();
  expect(Object.keys(await dump(`sqlite://${game.file}`)).join()).not.toContain(alice.user.id);
});

test('the settings fit a message however many role changes are pending', async () => {
  const { game, admin, settings } = await setUp();
  const members = [...'abcdefghij'].map((name) => game.player(name));
  for (let count = 0; count < 12; count++) {
    const channel = game.discord.addChannel(game.guild);
    const role = game.discord.addRole(game.guild, { name: `R${count}` });
    const card = await admin.in(channel).slash(`/guess-mod giveaway prize:Tea winners:10 role:@R${count}`);
    for (const member of members) await member.in(channel).enter(card, 1);
    game.discord.editRole(game.guild, role, { position: 9 });
  }
  await game.skip(HOUR);
  expect(await settings()).toMatch(/could not give.*\n…/);
});

test('a role may have Mention Everyone if @everyone has it too', async () => {
  const { game, role, offer } = await setUp();
  const { discord, guild } = game;
  for (const changed of [everyoneIn(guild), role]) {
    discord.editRole(guild, changed, { permissions: changed.permissions | Can.MentionEveryone });
  }
  expect((await offer('Winner')).text).toContain('also gets @Winner');
});

test('a role that gained a power while the gateway was away is not given', async () => {
  const { game, role, alice, offer, calls, log } = await setUp();
  const { gateway } = game.discord;
  await alice.enter(await offer('Winner'), 1);
  gateway.isSilent = true;
  game.discord.editRole(game.guild, role, { permissions: Can.BanMembers });
  gateway.disconnect(GatewayCloseCodes.UnknownError);
  await expect.poll(() => game.running.bot.isConnected).toBe(false);
  await game.skip(HOUR);
  expect(calls()).toBe(0);
  gateway.isSilent = false;
  await game.restart(() => (game.now += HOUR));
  expect([calls(), await log()]).toEqual([0, expect.stringContaining('can moderate')]);
});

test('an attempt that a wrong clock put far off is made', async () => {
  const { game, role, alice, win } = await setUp();
  await win(() => failNext(game, 1, isRoleChange, { status: 502 }));
  await game.skip(-400 * DAY);
  expect(alice.user.roles).toEqual([role]);
});
