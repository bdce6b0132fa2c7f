import { PermissionFlagsBits as Can, ChannelType, MessageType } from 'discord.js';
import { expect, test } from 'vitest';
import { startGame } from '../support/game.ts';

const replyTo = ({ id }) => ({ type: MessageType.Reply, referenced_message: { id: '1', author: { id } } });

test('only the owner’s own messages in the round’s channel are read', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const { bot } = game.discord.world;
  const elsewhere = alice.in(game.discord.addChannel(game.guild));
  await alice.slash('/guess start easy');
  const answers = await game.during(() => {
    bob.member.type('5');
    elsewhere.member.type('5');
    alice.member.type('5 is my guess');
    alice.member.type(`<@${bob.user.id}> 5`);
    alice.member.type('5', replyTo(bob.user));
    alice.member.type('5', { webhook_id: '1' });
    alice.member.type('5', { author: { ...alice.user, bot: true } });
    alice.member.type('5', { type: MessageType.ThreadCreated });
  });
  expect(answers).toEqual([]);
  expect((await alice.say(1, replyTo(bot))).brief).toContain('2–100 · 9 guesses left');
  expect((await alice.say(2, replyTo(alice.user))).text).toContain('3–100');
  expect((await alice.say(`<@${bot.id}>, **3**`)).text).toContain('4–100');
  expect((await elsewhere.slash('/guess number 4')).text).toContain('4–100');
});

test('without Message Content it says so, and is played by command, button or mention', async () => {
  const game = await startGame({ messageContent: false });
  const alice = game.player('alice');
  expect(game.log).toContain('Message Content');
  const card = await alice.slash('/guess start easy');
  expect(card.text).toContain('/guess number');
  expect(await alice.say(1)).toBeUndefined();
  expect((await alice.say(`<@${game.discord.world.bot.id}> 1`)).text).toContain('9 guesses left');
  const miss = await alice.submit(await alice.press(card, 'Guess'), 2);
  expect((await alice.submit(await alice.press(miss, 'Guess'), 100)).text).toContain('Score: 33');
});

test('a game works in a thread although the bot cannot post in the parent channel', async () => {
  const game = await startGame();
  const parent = game.discord.addChannel(game.guild, { denied: Can.SendMessages });
  const alice = game.player('alice', { channel: game.discord.addChannel(game.guild, { parent }) });
  expect((await alice.slash('/guess start easy')).text).toContain('Type a number');
  expect((await alice.say(100)).text).toContain('correct');
});

test('without Embed Links or history, cards and boards come as plain text', async () => {
  const game = await startGame();
  game.discord.deny(game.channel, Can.EmbedLinks | Can.ReadMessageHistory);
  const alice = game.player('alice');
  expect((await alice.slash('/guess start easy')).message.content).toContain('10 guesses left');
  await alice.say(100);
  expect((await alice.say('y')).message.content).toContain('10 guesses left');
  expect((await alice.slash('/highscores')).message.content).toContain('alice');
});

test.each([Can.SendMessages, Can.ViewChannel])(
  'where the bot cannot post (%s), a typed number does not cost a guess',
  async (denied) => {
    const game = await startGame();
    const alice = game.player('alice');
    await alice.slash('/guess start easy');
    game.discord.deny(game.channel, denied);
    expect(await alice.say(5)).toBeUndefined();
    expect((await alice.slash('/guess number 5')).text).toContain('9 guesses left');
    expect((await game.player('bob').slash('/guess start easy')).text).toContain('/guess number');
    game.discord.deny(game.channel, 0n);
    expect((await alice.say(6)).text).toContain('8 guesses left');
  },
);

test('an event delivered twice is answered once, also across a restart', async () => {
  const game = await startGame();
  const { member } = game.player('alice');
  const sent = [];
  const moves = [
    () => member.slash('/guess start easy'),
    () => member.type('-1'),
    () => member.type('y'),
    () => member.type('5'),
    () => member.type('5'),
    () => member.type('5.5'),
  ];
  for (const move of moves) expect(await game.during(() => sent.push(move()))).toHaveLength(1);
  expect(await game.during(() => sent.map((event) => event.deliver()))).toEqual([]);
  await game.restart();
  expect(await game.during(() => sent.slice(1).map((event) => event.deliver()))).toEqual([]);
});

test('a mention of the bot’s own role counts as one of the bot', async () => {
  const game = await startGame();
  const { guild, discord } = game;
  const { bot } = discord.world;
  const alice = game.player('alice');
  const role = { id: '500000000000000001', permissions: '0', tags: { bot_id: bot.id } };
  discord.gateway.dispatch(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role });
  discord.gateway.dispatch(guild, 'GUILD_MEMBER_UPDATE', { guild_id: guild.id, user: bot, roles: [role.id] });
  await alice.slash('/guess start easy');
  expect(await alice.say(`<@&${guild.id}> 5`)).toBeUndefined();
  expect((await alice.say(`<@&${role.id}> 5`)).text).toContain('5 is too low');
});

test('a guess that arrives right behind its start is judged', async () => {
  const game = await startGame();
  const { member } = game.player('alice');
  const answers = await game.during(() => [member.slash('/guess start easy'), member.type('50')]);
  expect(answers.map(({ text }) => text)).toContainEqual(expect.stringContaining('50 is too low'));
});

test.each([
  [
    'a private thread that it has not joined',
    ({ channel }) => ({ type: ChannelType.PrivateThread, parent: channel }),
    'Mention me',
    (discord, thread) => discord.addBotTo(thread),
  ],
  [
    'a voice channel without Connect',
    () => ({ type: ChannelType.GuildVoice, denied: Can.Connect }),
    'Connect',
    (discord, voice) => discord.deny(voice, 0n),
  ],
])('in %s, the card points to the button and settings name the fix', async (_, fieldsIn, advice, fix) => {
  const game = await startGame();
  const channel = game.discord.addChannel(game.guild, fieldsIn(game));
  const alice = game.player('alice', { channel, isManager: true });
  expect((await alice.slash('/guess start easy')).text).toContain('/guess number');
  expect((await alice.slash('/guess-admin settings')).text).toContain(advice);
  fix(game.discord, channel);
  expect((await alice.say(5)).text).toContain('9 guesses left');
  expect((await game.player('bob', { channel }).slash('/guess start easy')).text).toContain('Type a number');
});

test('while the bot is timed out, a result waits and is not sent as a follow-up', async () => {
  const game = await startGame();
  await game.player('alice').slash('/guess race');
  await game.during(() => game.discord.timeOutBot(game.guild, true));
  expect(await game.skip(600_000)).toEqual([]);
  await game.during(() => game.discord.timeOutBot(game.guild, false));
  expect((await game.skip(0))[0].text).toContain('The race is over');
});

test('a reply without its referenced message is a guess if it pings the bot', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const pinging = ({ id }) => ({ type: MessageType.Reply, mentions: [{ id }] });
  await alice.slash('/guess start easy');
  expect(await alice.say(5, pinging(bob.user))).toBeUndefined();
  expect((await alice.say(5, pinging(game.discord.world.bot))).text).toContain('9 guesses left');
});

test('a media channel can be allowed, and games start in its posts', async () => {
  const game = await startGame();
  const parent = game.discord.addChannel(game.guild, { name: 'media', type: ChannelType.GuildMedia });
  const admin = game.player('admin', { isManager: true });
  await admin.slash('/guess-admin channel #media true');
  const card = await admin.in(game.discord.addChannel(game.guild, { parent })).slash('/guess start hard');
  expect(card.text).toContain('5 guesses left');
  game.discord.addChannel(game.guild, { name: 'post', parent });
  game.discord.addChannel(game.guild, { name: 'group', type: ChannelType.GuildCategory });
  for (const name of ['post', 'group']) {
    expect((await admin.slash(`/guess-admin channel #${name} true`)).text).toContain('Pick a channel');
  }
});

test('in a server that has the commands but not the bot, the answer gives the invite link', async () => {
  const game = await startGame();
  const guild = { id: '400000000000000000', locale: 'en-US' };
  const stranger = game.player('alice', { channel: { id: '400000000000000001', name: 'games', guild, denied: 0n } });
  expect((await stranger.slash('/guess start hard')).text).toMatch(/oauth2\/authorize\?client_id=\d+&scope=bot/);
});
