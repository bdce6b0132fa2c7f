import { ApplicationCommandOptionType as Type } from 'discord.js';
import { expect, test } from 'vitest';
import { suggest } from '../../src/demo/playground/suggest.ts';
import { parseSlash } from '../../src/demo/stand-in/slash.ts';
import { startDiscord } from '../support/discord.ts';

async function setUp() {
  const { discord, channel } = await startDiscord();
  const options = [
    { type: Type.String, name: 'prize', required: true },
    { type: Type.Integer, name: 'max' },
    { type: Type.Role, name: 'role' },
  ];
  discord.world.commands = [{ id: '1', name: 'give', options }];
  return { world: discord.world, role: discord.addRole(channel.guild) };
}

test('free text runs until the next known name, and a role is resolved', async () => {
  const { world, role } = await setUp();
  const { data } = parseSlash('/give prize:A month of Nitro: yes max: 100 role:@Winner', world);
  expect(data.options.map(({ value }) => value)).toEqual(['A month of Nitro: yes', 100, role.id]);
  expect(data.resolved.roles[role.id].name).toBe('Winner');
});

test.each([
  ['/gi', ['/give prize:']],
  ['/give p', ['/give prize:']],
  ['/give prize:A hat ', ['/give prize:A hat max:', '/give prize:A hat role:']],
  ['/give prize:A hat ro', ['/give prize:A hat role:']],
  ['/give prize:A hat role:w', ['/give prize:A hat role:@Winner ']],
])('"%s" suggests %j', async (line, expected) => {
  const { world } = await setUp();
  expect((await suggest(line, world.bot, world, async () => [])).map((one) => one.line)).toEqual(expected);
});
