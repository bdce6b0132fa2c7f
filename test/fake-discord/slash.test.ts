import { ApplicationCommandOptionType as Type } from 'discord.js';
import { expect, test } from 'vitest';
import { suggest } from '../../src/demo/playground/suggest.ts';
import { parseSlash } from '../../src/fake-discord/slash.ts';
import { startDiscord } from '../support/discord.ts';
import { startHost } from '../support/process.ts';

async function setUp() {
  const { discord, channel } = await startDiscord();
  const options = [
    { type: Type.String, name: 'prize', required: true },
    { type: Type.Integer, name: 'max' },
    { type: Type.Role, name: 'role' },
  ];
  const choices = [
    { name: 'Español', value: 'es-ES' },
    { name: 'Português do Brasil', value: 'pt-BR' },
    { name: "The server's locale", value: 'auto' },
  ];
  discord.world.commands = [
    { id: '1', name: 'give', options },
    { id: '2', name: 'speak', options: [{ type: Type.String, name: 'language', choices }, options[1]] },
  ];
  return { world: discord.world, role: discord.addRole(channel.guild) };
}

test('free text runs until the next known name, and a role is resolved', async () => {
  const { world, role } = await setUp();
  const { data } = parseSlash('/give prize:A month of Nitro: yes max: 100 role:@Winner', world.bot, world);
  expect(data.options.map(({ value }) => value)).toEqual(['A month of Nitro: yes', 100, role.id]);
  expect(data.resolved.roles[role.id].name).toBe('Winner');
});

test.each([
  ['language:es-ES', ['es-ES']],
  ['language:Español', ['es-ES']],
  ['language:espanol', ['es-ES']],
  ['language:PT-br', ['pt-BR']],
  ['language:Português do Brasil max:5', ['pt-BR', 5]],
  ['portugues do brasil 5', ['pt-BR', 5]],
  ['language:the server’s locale', ['auto']],
])('a choice is taken by its value or its name: %s', async (line, expected) => {
  const { world } = await setUp();
  expect(parseSlash(`/speak ${line}`, world.bot, world).data.options.map(({ value }) => value)).toEqual(expected);
});

test.each(['Klingon', 'Português do', ''])('"%s" is no choice, and the names are listed', async (text) => {
  const { world } = await setUp();
  expect(() => parseSlash(`/speak language:${text}`, world.bot, world)).toThrow(
    'language must be one of Español, Português do',
  );
});

test.each([
  ['/speak language:portugues d', ['/speak language:pt-BR ']],
  ['/gi', ['/give prize:']],
  ['/give p', ['/give prize:']],
  ['/give prize:A hat ', ['/give prize:A hat max:', '/give prize:A hat role:']],
  ['/give prize:A hat ro', ['/give prize:A hat role:']],
  ['/give prize:A hat role:w', ['/give prize:A hat role:@Winner ']],
])('"%s" suggests %j', async (line, expected) => {
  const { world } = await setUp();
  expect((await suggest(line, world.bot, world, async () => [])).map((one) => one.line)).toEqual(expected);
});

test('the terminal demo takes a choice by its name', async () => {
  const { output } = await (await startHost()).run(['demo'], {}, '/highscores mode:Hell period:This week');
  expect(output).toMatch(/┃.*Hell.*week/i);
});
