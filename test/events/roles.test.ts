import { PermissionFlagsBits as Can, GatewayCloseCodes } from 'discord.js';
import { expect, test } from 'vitest';
import { everyoneIn, OWNER_ID } from '../../src/demo/stand-in/world.ts';
import { note } from '../support/discord.ts';
import { failNext, isRoleChange } from '../support/faults.ts';
import { DAY, HOUR, SECOND, startGameWithRoles } from '../support/game.ts';
import { dump } from '../support/stores.ts';

async function setUp() {
  const { game, admin, role } = await startGameWithRoles();
  const alice = game.player('alice');
  return {
    game,
    admin,
    role,
    alice,
    offer: (name, host = admin) => host.slash(`/guess-mod giveaway prize:Nitro role:@${name}`),
    calls: () => game.calls.filter(isRoleChange).length,
    log: async () => (await admin.slash('/guess-admin log')).text,
  };
}

test("a giveaway's winner gets its role, once", async () => {
  const { game, role, alice, offer, calls } = await setUp();
  expect((await offer('Winner')).text).toContain('also gets @Winner');
  await alice.say(1000);
  await game.restart(() => (game.now += HOUR));
  expect([alice.user.roles, calls()]).toEqual([[role], 1]);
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

test('so is @everyone, a role with power in one channel, and any where Manage Roles is lacking', async () => {
  const { game, offer } = await setUp();
  const { discord, guild } = game;
  expect(await offer('everyone')).toMatchObject(note('Everyone has it'));
  discord.addChannel(guild, {
    allows: { role: discord.addRole(guild, { name: 'Local' }), permissions: Can.ManageMessages },
  });
  expect(await offer('Local')).toMatchObject(note('at least in one channel'));
  const roles = [discord.addRole(guild, { name: 'High', position: 4 })];
  const mod = game.player('mod', { isModerator: true, roles, allowedHere: Can.ManageRoles });
  expect(await offer('Winner', mod)).toMatchObject(note('which you lack'));
  discord.editRole(guild, guild.botRole, { permissions: 0n });
  expect(await offer('Winner')).toMatchObject(note('I lack Manage Roles'));
});

test('the owner outranks every role', async () => {
  const { game, offer } = await setUp();
  const owner = game.player('owner', { id: OWNER_ID, isManager: true });
  expect((await offer('Winner', owner)).text).toContain('also gets @Winner');
});

test.each([
  [
    'gained a power',
    ({ discord, guild }, role) => discord.editRole(guild, role, { permissions: Can.BanMembers }),
    'can moderate',
  ],
  ['been raised', ({ discord, guild }, role) => discord.editRole(guild, role, { position: 9 }), 'my top role'],
  ['been deleted', ({ discord, guild }, role) => discord.deleteRole(guild, role), 'has been deleted'],
])('a role that has %s since is not asked for, and the log says so', async (_, change, reason) => {
  const { game, role, alice, offer, calls, log } = await setUp();
  await offer('Winner');
  change(game, role);
  expect((await alice.say(1000)).text).toContain('wins the giveaway');
  await game.skip(HOUR);
  expect(calls()).toBe(0);
  expect(await log()).toMatch(new RegExp(`could not give @\\w+ to @alice.*${reason}`));
});

test.each([
  [{ status: 404, code: 10007 }, 'left the server'],
  [{ status: 403, code: 60003 }, 'two-factor'],
  [{ status: 403, code: 50013 }, 'by hand'],
])('a refusal of %o is logged, and not retried', async (fault, reason) => {
  const { game, alice, offer, calls, log } = await setUp();
  await offer('Winner');
  failNext(game, 9, isRoleChange, fault);
  await alice.say(1000);
  await game.skip(HOUR);
  expect([calls(), await log()]).toEqual([1, expect.stringContaining(reason)]);
});

test('a server error holds up no result, and the role comes later, even after a restart', async () => {
  const { game, role, alice, offer, calls } = await setUp();
  await offer('Winner');
  failNext(game, 2, isRoleChange, { status: 502 });
  expect((await alice.say(1000)).text).toContain('wins the giveaway');
  await game.skip(5 * SECOND - 1);
  expect(calls()).toBe(1);
  await game.skip(1);
  await game.restart();
  expect([alice.user.roles, calls()]).toEqual([[role], 3]);
});

test('errors without end are given up after a few attempts', async () => {
  const { game, alice, offer, calls, log } = await setUp();
  await offer('Winner');
  failNext(game, 99, isRoleChange, { status: 502 });
  await alice.say(1000);
  for (let day = 0; day < 20; day++) await game.skip(DAY);
  expect([calls(), await log()]).toEqual([14, expect.stringContaining('by hand')]);
});

test('forgetting drops a role that is still owed', async () => {
  const { game, alice, offer } = await setUp();
  await offer('Winner');
  failNext(game, 1, isRoleChange, { status: 502 });
  expect((await alice.say(1000)).text).toContain('wins the giveaway');
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  await game.skip(HOUR);
  expect(alice.user.roles).toBeUndefined();
  expect(Object.keys(await dump(`sqlite://${game.file}`)).join()).not.toContain(alice.user.id);
});

test('pinging everyone is no power where everyone can', async () => {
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
  await offer('Winner');
  await alice.say(1);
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
  const { game, role, alice, offer } = await setUp();
  await offer('Winner');
  failNext(game, 1, isRoleChange, { status: 502 });
  await alice.say(1000);
  await game.skip(-400 * DAY);
  expect(alice.user.roles).toEqual([role]);
});
