// What members of a real server do in their first hour, where a simple fake Discord would hide the fault.
import { MessageType } from 'discord.js';
import { expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { MINUTE, startGame } from '../support/game.ts';
import { startGiveaway } from '../support/giveaway.ts';

test('each opening of the form has an id of its own, and a form that an earlier release opened still works', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  const card = await alice.slash('/guess start easy');
  const [first, second] = [await alice.press(card, 'Guess'), await alice.press(card, 'Guess')];
  expect(first.modal.custom_id).not.toBe(second.modal.custom_id);
  expect((await alice.submit(first, 1)).text).toContain('9 guesses left');
  second.modal.custom_id = second.modal.custom_id.replace(/:\d+$/, '');
  expect((await alice.submit(second, 2)).text).toContain('8 guesses left');
});

test("without Message Content, a mention of the bot's role points to help, or to the Guess button", async () => {
  const game = await startGame({ messageContent: false });
  const mention = `<@&${game.discord.addBotRole(game.guild, 5).id}> 50`;
  const alice = game.player('alice');
  expect((await alice.say(mention)).text).toContain('/guess help');
  await alice.slash('/guess start easy');
  expect((await alice.enter(await alice.say(mention), 50)).text).toContain('9 guesses left');
  expect(await alice.say(`<@&${game.discord.addRole(game.guild).id}> 50`)).toBeUndefined();
});

test('a member gets five pointers a minute, and none while blocked, but their moves are always answered', async () => {
  const game = await startGame();
  const mention = `<@${game.discord.world.bot.id}>`;
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  for (let count = 0; count < 5; count++) expect(await alice.say(mention)).toBeDefined();
  expect(await alice.say(mention)).toBeUndefined();
  expect(await bob.say(mention)).toBeDefined();
  await alice.slash('/guess start easy');
  expect((await alice.say(`${mention} is it 20?`)).text).toContain('whole number');
  expect((await alice.say(`20 ${mention}`)).text).toContain('9 guesses left');
  await game.skip(MINUTE);
  expect(await alice.say(mention)).toBeDefined();
  await game.player('mod', { isModerator: true }).slash('/guess-mod block @bob');
  expect(await bob.say(mention)).toBeUndefined();
});

test('a long dash gives nothing up, and struck-out digits are left out', async () => {
  const alice = (await startGame()).player('alice');
  await alice.slash('/guess start easy');
  expect((await alice.say('—50')).text).toContain('whole number');
  expect(await alice.say('~~50~~')).toBeUndefined();
  expect((await alice.say('~~4~~5')).brief).toContain('6–100 · 9 guesses left');
});

test("a number in reply to one's rival is a guess, and in reply to anyone else it is chat", async () => {
  const game = await startGame();
  const [alice, bob, carol] = ['alice', 'bob', 'carol'].map((name) => game.player(name));
  const card = await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  const [first, second] = card.text.includes('Turn: @alice') ? [alice, bob] : [bob, alice];
  const replyTo = ({ user }) => ({ type: MessageType.Reply, referenced_message: { id: '1', author: { id: user.id } } });
  expect(await first.say(50, replyTo(carol))).toBeUndefined();
  expect((await first.say(50, replyTo(second))).text).toContain('too low');
});

test.each([
  ['has left', { hasLeft: true }],
  ['cannot see the channel', { deniedHere: 1n << 10n }],
])('a member who %s cannot be challenged, and the channel stays free', async (_, fields) => {
  const game = await startGame();
  const alice = game.player('alice');
  game.player('bob', fields);
  game.player('carol');
  expect(await alice.slash('/guess duel @bob')).toMatchObject(note('has left the server or cannot see'));
  expect((await alice.slash('/guess duel @carol')).text).toContain('challenges');
});

test('a prize shows its mentions whole, and pings nobody', async () => {
  const { game, host, role, alice } = await startGiveaway();
  const stage = game.discord.addChannel(game.guild, { name: 'stage' });
  const card = await host
    .in(stage)
    .slash(`/guess-admin giveaway prize:A whole year of <@&${role.id}> by <@${alice.user.id}>`);
  expect(card.text).toContain('A whole year of @Winner by @alice');
  expect(card.message.allowed_mentions).toMatchObject({ parse: [] });
  await alice.in(stage).enter(card, 1);
  expect((await alice.slash('/guess status')).raw).toContain(`Prize: **A whole year of <@&${role.id}>…**`);
});

test('the result of Draw now says that it came early, also after a restart', async () => {
  const { game, host, alice, card } = await startGiveaway();
  await alice.enter(card, 1);
  game.running.bot.scheduler.stop();
  await host.press(await host.slash('/guess-admin stop'), 'Draw now');
  const shown = await game.during(() => game.restart());
  expect(shown.map(({ text }) => text).join()).toMatch(/wins the giveaway.*drawn early/s);
});

test('the result at the deadline does not', async () => {
  const { game, alice, card } = await startGiveaway();
  await alice.enter(card, 1);
  const [{ text }] = await game.skip(60 * MINUTE);
  expect([text.includes('wins the giveaway'), text.includes('drawn early')]).toEqual([true, false]);
});
