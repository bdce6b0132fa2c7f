import { ButtonStyle, ComponentType, MessageFlags, InteractionResponseType as Reply } from 'discord.js';
import { expect, test } from 'vitest';
import { Playground } from '../../src/demo/playground/playground.ts';
import { Session } from '../../src/demo/session.ts';
import { startDiscord } from '../support/discord.ts';

const ALICE = { member: 'alice', channel: 'games' };
const BOB = { member: 'bob', channel: 'games' };

/** A playground whose bot answers each interaction with the next script: a reply, then its follow-ups. */
async function startWith(...scripts) {
  const { discord } = await startDiscord();
  const { world } = discord;
  world.commands = [{ id: '1', name: 'guess', options: [{ type: 1, name: 'help' }] }];
  const post = (path, body) => fetch(`${discord.apiUrl}/v10/${path}`, { method: 'POST', body: JSON.stringify(body) });
  async function settle() {
    const [token, { id }] = [...world.interactions.entries()][0];
    const [reply, ...followUps] = scripts.shift() ?? [];
    if (reply) await post(`interactions/${id}/${token}/callback`, reply);
    for (const body of followUps) await post(`webhooks/${world.bot.id}/${token}`, body);
  }
  return Playground.start(async () => ({ session: new Session(discord), settle }));
}

test('a follow-up names no command, and a private one is for its member alone', async () => {
  const playground = await startWith([
    { type: Reply.ChannelMessageWithSource, data: { content: 'reply' } },
    { content: 'public' },
    { content: 'private', flags: MessageFlags.Ephemeral },
  ]);
  expect((await playground.view(ALICE)).posts).toMatchObject([
    { content: 'reply', used: { member: 'alice' } },
    { content: 'public', used: undefined, isPrivate: false },
    { content: 'private', used: undefined, isPrivate: true },
  ]);
  expect((await playground.view(BOB)).posts).toMatchObject([{ content: 'reply' }, { content: 'public' }]);
});

test('an edit can take the buttons away, and its follow-up comes below', async () => {
  const button = { type: ComponentType.Button, style: ButtonStyle.Primary, custom_id: 'accept', label: 'Accept' };
  const components = [{ type: ComponentType.ActionRow, components: [button] }];
  const playground = await startWith(
    [{ type: Reply.ChannelMessageWithSource, data: { content: 'invited', components } }],
    [{ type: Reply.UpdateMessage, data: { content: 'accepted', components: [] } }, { content: 'begun' }],
  );
  const [{ id }] = (await playground.view(ALICE)).posts;
  expect(await playground.act(BOB, { kind: 'use', messageId: id, customId: 'accept' })).toEqual({});
  expect((await playground.view(ALICE)).posts).toMatchObject([
    { content: 'accepted', rows: [], isEdited: true, used: { member: 'alice' } },
    { content: 'begun', isEdited: false },
  ]);
});
