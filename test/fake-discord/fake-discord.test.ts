import { PermissionFlagsBits as Can } from 'discord.js';
import { expect, test } from 'vitest';
import { startDiscord } from '../support/discord.ts';

async function setUp(options) {
  const table = await startDiscord(options);
  const { discord, channel } = table;
  const post = async (path, body) => {
    const headers = { authorization: `Bot ${discord.world.token}` };
    const response = await fetch(`${discord.apiUrl}/v10${path}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    table.refusals.length = 0;
    return response.ok ? 'ok' : `${response.status} ${(await response.json()).code}`;
  };
  discord.world.commands = [{ id: '1', name: 'ping' }];
  const { id } = discord.member(discord.addUser('alice'), channel).slash('/ping');
  return {
    ...table,
    send: (body) => post(`/channels/${channel.id}/messages`, body),
    acknowledge: () => post(`/interactions/${id}/token-${id}/callback`, { type: 4, data: { content: 'pong' } }),
  };
}

test('it refuses a second or a late acknowledgement', async () => {
  const { acknowledge } = await setUp();
  expect([await acknowledge(), await acknowledge()]).toEqual(['ok', '400 40060']);
  expect(await (await setUp({ acknowledgeWithinMs: 0 })).acknowledge()).toBe('404 10062');
});

test('it refuses what is empty, too big or doubled', async () => {
  const { send } = await setUp();
  const row = (...ids) => ({ components: [{ type: 1, components: ids.map((id) => ({ type: 2, custom_id: id })) }] });
  const bodies = [{}, { content: 'x'.repeat(2001) }, { embeds: [{ description: 'x'.repeat(4097) }] }];
  for (const body of [...bodies, row('a', 'a'), row(...'abcdef'), row('x'.repeat(101))]) {
    expect(await send(body)).toBe('400 50035');
  }
  expect(await send({ content: 'x'.repeat(2000), ...row(...'abcde') })).toBe('ok');
});

test('it refuses a post without its permissions', async () => {
  const { discord, channel, send } = await setUp();
  discord.deny(channel, Can.EmbedLinks);
  expect([await send({ content: 'x' }), await send({ embeds: [{ title: 'x' }] })]).toEqual(['ok', '403 50013']);
  discord.deny(channel, Can.SendMessages);
  expect(await send({ content: 'x' })).toBe('403 50013');
});

test('it limits a channel’s rate', async () => {
  const { send } = await setUp({ rateLimits: true });
  const answers = await Promise.all(Array.from({ length: 6 }, () => send({ content: 'x' })));
  expect(answers.sort()).toEqual(['429 0', 'ok', 'ok', 'ok', 'ok', 'ok']);
});
