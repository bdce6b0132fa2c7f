import { once } from 'node:events';
import { Events } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { createClient, takeMessages } from '../../src/discord/gateway/client.ts';
import { startDiscord } from '../support/discord.ts';

// This leans on discord.js emitting the raw event before it reads the event's name, which an upgrade could change.
test('a message that is taken raw is one that discord.js builds nothing for', async () => {
  const { discord, channel } = await startDiscord();
  const { client } = createClient({ api: discord.apiUrl }, { count: 1, ids: [0] }, true);
  onTestFinished(() => client.destroy());
  const [built, taken] = [[], []];
  client.on(Events.MessageCreate, ({ content }) => built.push(content));
  await Promise.all([once(client, Events.ClientReady), client.login(discord.world.token)]);
  const member = discord.member(discord.addUser('alice'), channel);
  member.type('before');
  await discord.gateway.flush();
  takeMessages(client, ({ content }) => taken.push(content));
  member.type('after');
  await discord.gateway.flush();
  expect({ built, taken }).toEqual({ built: ['before'], taken: ['after'] });
});
