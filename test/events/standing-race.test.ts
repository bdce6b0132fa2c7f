import { PermissionFlagsBits as Can, ChannelType, MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { isMessage } from '../support/faults.ts';
import { DAY, MINUTE, SECOND, startGame } from '../support/game.ts';
import { dump } from '../support/stores.ts';

async function setUp() {
  const game = await startGame();
  const admin = game.player('admin', { isManager: true });
  /** Resolves to what is posted in public. */
  const turn = async (options) => {
    const from = game.shown.length;
    await game.during(() => admin.member.slash(`/guess-admin standing-race ${options}`));
    await game.skip(0);
    return game.shown.slice(from).filter(({ isPrivate }) => !isPrivate);
  };
  return { game, admin, turn, alice: game.player('alice'), bob: game.player('bob') };
}

test('it starts by itself and silently, never times out, and starts again five seconds after a win', async () => {
  const { game, turn, alice, bob } = await setUp();
  const [card] = await turn('#games true max:500');
  expect(card).toMatchObject({
    text: expect.stringMatching(/1–500.*Fingerprint: /s),
    message: { flags: MessageFlags.SuppressNotifications },
  });
  expect(await game.skip(30 * DAY)).toEqual([]);
  expect((await bob.submit(await bob.press(card, 'Guess'), 250)).text).toContain('251–500');
  expect(await game.skip(30 * DAY)).toEqual([]);

  const won = await alice.say(500);
  expect([won.text.includes('wins the race'), won.buttons, won.message.flags]).toEqual([true, [], undefined]);
  expect([await game.skip(5 * SECOND - 1), await bob.say(500)]).toEqual([[], undefined]);
  expect((await game.skip(1))[0].text).toContain('1–500');
  expect(await bob.press(card, 'Guess')).toMatchObject(note('That game or giveaway is over'));
  expect(rowsOf(await bob.slash('/highscores race'))).toEqual(['alice · 1']);
});

test('no other shared game starts there, even in the break, but a round does', async () => {
  const { turn, alice, bob } = await setUp();
  await turn('#games true');
  await alice.say(1000);
  for (const line of ['race', 'duel @alice'])
    expect(await bob.slash(`/guess ${line}`)).toMatchObject(note('always has a race'));
  expect((await bob.slash('/guess start hard')).text).toContain('5 guesses left');
});

test('it waits for a running game, and starts again after a moderator stops it', async () => {
  const { game, admin, turn, alice, bob } = await setUp();
  await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  expect([await turn('#games true'), await game.skip(30 * SECOND)]).toEqual([[], []]);
  await bob.slash('/guess quit');
  expect((await game.skip(5 * SECOND))[0].text).toContain('1–1,000');
  expect(await turn('#games true max:50')).toEqual([]);
  await turn('#games true');
  await game.during(() => admin.member.slash('/guess-admin stop'));
  expect((await game.skip(5 * SECOND))[0].text).toContain('1–50');
});

test('turned off, its race times out like any other, and none follows', async () => {
  const { game, admin, turn } = await setUp();
  await turn('#games true');
  await game.skip(DAY);
  await turn('#games false');
  expect(await game.skip(10 * MINUTE - 1)).toEqual([]);
  expect((await game.skip(1))[0].text).toContain('nobody was guessing');
  expect(await game.skip(DAY)).toEqual([]);
  expect((await admin.slash('/guess-admin settings')).text).toContain('Standing race: off');
});

test('a restart at any step loses no race and posts no card twice', async () => {
  const { game, turn, alice } = await setUp();
  const cards = () => game.shown.filter(({ text }) => text.includes('Fingerprint')).length;
  await turn('#games true');
  await game.restart();
  await alice.say(1000);
  await game.restart(() => (game.now += DAY));
  expect(cards()).toBe(2);

  await alice.say(1000);
  game.discord.deny(game.channel, Can.SendMessages);
  await game.settle();
  await game.skip(5 * SECOND);
  await game.restart(() => game.discord.deny(game.channel, 0n));
  await game.restart();
  expect(cards()).toBe(3);
});

test('a break that a wrong clock stretched ends', async () => {
  const { game, turn, alice } = await setUp();
  await turn('#games true');
  await game.skip(DAY);
  await alice.say(1000);
  expect((await game.skip(-DAY))[0].text).toContain('Fingerprint');
});

test('its card and a round begun by y each keep their own Guess button', async () => {
  const { game } = await setUp();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await game.win(alice, 'easy');
  await bob.slash('/guess start hard');
  game.discord.fault = async (call) => {
    if (!isMessage(call)) return;
    game.discord.fault = undefined;
    alice.member.type('y');
    game.player('staff', { isManager: true }).member.slash('/guess-admin standing-race #games true');
    await game.discord.gateway.flush();
    await game.running.bot.handled();
    await game.running.bot.scheduler.tick();
  };
  const [race, round] = (await game.during(() => bob.member.type('1'))).slice(-2);
  expect((await game.player('carol').submit(await bob.press(race, 'Guess'), 500)).text).toContain('501–1,000');
  expect((await alice.submit(await alice.press(round, 'Guess'), 50)).text).toContain('51–100');
});

test('it is refused where the bot cannot post, and settings show what goes missing later', async () => {
  const { game, admin, turn } = await setUp();
  const { discord, guild } = game;
  discord.addChannel(guild, { name: 'forum', type: ChannelType.GuildForum });
  discord.addChannel(guild, { name: 'thread', parent: game.channel });
  const track = discord.addChannel(guild, { name: 'track', denied: Can.SendMessages });
  for (const name of ['forum', 'thread']) {
    expect(await admin.slash(`/guess-admin standing-race #${name} true`)).toMatchObject(note('Pick a text channel'));
  }
  expect(await admin.slash('/guess-admin standing-race #track true')).toMatchObject(note('Send Messages'));
  discord.deny(track, 0n);
  await turn('#track true');
  discord.deny(track, Can.ViewChannel);
  expect((await admin.slash('/guess-admin settings')).text).toMatch(
    /Standing race: #track, 1–1,000 .*⚠️ I cannot post in #track/s,
  );
  expect(await admin.slash('/guess-admin standing-race #track false')).toMatchObject(note('Saved'));
});

test('ten channels can have one, and a deleted channel is dropped, even while the bot is down', async () => {
  const { game, admin, turn } = await setUp();
  const tracks = Array.from({ length: 10 }, (_, index) => game.discord.addChannel(game.guild, { name: `t${index}` }));
  for (const { name } of tracks) await turn(`#${name} true`);
  expect(await admin.slash('/guess-admin standing-race #games true')).toMatchObject(note('At most 10'));
  await game.during(() => game.discord.deleteChannel(tracks[0]));
  await game.restart(() => game.discord.deleteChannel(tracks[1]));
  const keys = Object.keys(await dump(`sqlite://${game.file}`));
  expect(['standing', 'match'].map((kind) => keys.filter((key) => key.includes(kind)).length)).toEqual([8, 8]);
});
