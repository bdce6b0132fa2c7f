import { PermissionFlagsBits as Can, OverwriteType } from 'discord.js';
import { expect, test } from 'vitest';
import { channelPayload } from '../../src/fake-discord/payloads.ts';
import { note } from '../support/discord.ts';
import { startGame } from '../support/game.ts';

const REFUSED = note('permission to send messages');

async function setUp(deniedHere = Can.SendMessages) {
  const game = await startGame();
  return { game, alice: game.player('alice'), muted: game.player('muted', { deniedHere }) };
}

test('a member who may not send messages starts no game, by command or button', async () => {
  const { game, alice, muted } = await setUp();
  for (const words of ['start hard', 'daily', 'race', 'duel @alice']) {
    expect(await muted.slash(`/guess ${words}`)).toMatchObject(REFUSED);
  }
  expect(await muted.press(await game.win(alice, 'easy'), 'Play again')).toMatchObject(REFUSED);
  expect(await muted.press(await alice.slash('/guess duel @muted'), 'Accept')).toMatchObject(REFUSED);
  expect(await muted.slash('/guess duel @alice')).toMatchObject(REFUSED);
});

test('they cannot guess in a race', async () => {
  const { alice, muted } = await setUp();
  expect(await muted.press(await alice.slash('/guess race'), 'Guess')).toMatchObject(REFUSED);
  expect(await muted.slash('/guess number 5')).toMatchObject(REFUSED);
});

test("they cannot accept a duel from another channel, if they may not send messages in the duel's", async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const announcements = game.discord.addChannel(game.guild);
  await alice.in(announcements).slash('/guess duel @bob');
  const permission_overwrites = [
    { id: game.guild.id, type: OverwriteType.Role, allow: '0', deny: String(Can.SendMessages) },
  ];
  game.discord.gateway.dispatch(game.guild, 'CHANNEL_UPDATE', {
    ...channelPayload(announcements, game.discord.world),
    permission_overwrites,
  });
  expect(await bob.slash('/guess duel @alice')).toMatchObject(REFUSED);
});

test.each([
  [Can.SendMessages, false],
  [Can.SendMessagesInThreads, true],
])('in a thread, only Send Messages in Threads matters (denied: %s)', async (denied, isRefused) => {
  const { game, muted } = await setUp(denied);
  const thread = game.discord.addChannel(game.guild, { parent: game.channel });
  expect((await muted.in(thread).slash('/guess start hard')).isPrivate).toBe(isRefused);
});
