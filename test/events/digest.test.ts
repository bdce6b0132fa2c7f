import { PermissionFlagsBits as Can, MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/text/index.ts';
import { note } from '../support/discord.ts';
import { DAY, HOUR, MINUTE, startGame, winDaily } from '../support/game.ts';
import { dump } from '../support/stores.ts';

// Unless a test says otherwise, it begins at noon on Wednesday, 4 March 2026.
async function setUp(options) {
  const game = await startGame(options);
  const news = game.discord.addChannel(game.guild, { name: 'news' });
  const admin = game.player('admin', { isManager: true, isModerator: true });
  await admin.slash('/guess-admin digest #news true');
  const digests = () => game.shown.filter(({ channel }) => channel === news).map(({ text }) => text);
  const skipTo = async (time) => (await game.skip(Date.parse(time) - game.now)).map(({ text }) => text);
  return { game, news, admin, digests, skipTo, alice: game.player('alice'), bob: game.player('bob') };
}

async function winDailyIn(player, guesses) {
  const [, low, high] = /(\d+)\D(\d+)\*\*/.exec((await player.slash('/guess daily')).raw).map(Number);
  for (let miss = 1; miss < guesses; miss++) await player.slash(`/guess number ${low + miss}`);
  await player.slash(`/guess number ${high}`);
}

test('at midnight it posts, silently, who finished, how many played and the streak', async () => {
  const { game, alice, bob, skipTo } = await setUp();
  const [carol, dave, erin] = ['carol', 'dave', 'erin'].map((name) => game.player(name));
  await winDailyIn(bob, 3);
  await winDailyIn(alice, 2);
  await winDailyIn(carol, 3);
  await dave.slash('/guess daily');
  await dave.slash('/guess quit');
  await erin.slash('/guess daily');
  expect(await skipTo('2026-03-04T23:59:59.999Z')).toEqual([]);
  const [digest] = await game.skip(1);
  expect(digest.text).toBe(
    '📅 Daily · Mar 4, 2026\n👑 2 guesses · alice\n3 guesses · bob, carol\nPlayed: 5 · Server streak: 1 (days on which someone here won the daily)',
  );
  expect(digest.message.flags).toBe(MessageFlags.SuppressNotifications);
});

test('the streak counts the days on which somebody won, until two in a row have no winner', async () => {
  const { game, alice, bob, digests } = await setUp();
  const lose = async () => alice.press(await alice.press(await alice.slash('/guess daily'), 'Quit'), 'Confirm');
  for (const play of [
    () => winDaily(alice),
    () => winDaily(bob),
    lose,
    () => winDaily(bob),
    lose,
    lose,
    () => winDaily(bob),
  ]) {
    await play();
    await game.skip(DAY);
  }
  expect(digests().map((text) => /streak: (\d)/.exec(text)[1])).toEqual([...'1223301']);
});

test('a daily won just after midnight, before the tick, waits for its own digest', async () => {
  const { game, alice, bob, digests } = await setUp();
  await winDaily(alice);
  await game.passUnnoticed(12 * HOUR);
  await winDaily(bob);
  await game.restart();
  await game.skip(DAY);
  expect(digests()).toEqual([
    expect.stringMatching(/· alice\n.*streak: 1/),
    expect.stringMatching(/· bob\n.*streak: 2/),
  ]);
});

test('on Monday it names the top three of each mode, even if nobody played the daily', async () => {
  const { game, alice, bob, skipTo } = await setUp();
  await game.win(alice, 'easy', 2);
  await game.win(bob, 'easy');
  await game.win(alice, 'hell');
  expect(await skipTo('2026-03-08T00:00:00Z')).toEqual([]);
  expect(await game.skip(DAY)).toEqual([
    expect.objectContaining({
      text: "🏆 Last week's champions\nEasy\n🥇 bob · 100 points in total\n🥈 alice · 50 points in total\nHell\n🥇 alice · 100 points in total",
    }),
  ]);
  expect([await game.skip(DAY), await game.skip(6 * DAY)]).toEqual([[], []]);
});

test.each([
  ['23', 'Europe/Paris', '2026-03-28T23:30:00Z', '2026-03-29T22:00:00Z'],
  ['25', 'Europe/Paris', '2026-10-24T22:30:00Z', '2026-10-25T23:00:00Z'],
  ['24', 'America/Santiago', '2026-09-05T12:00:00Z', '2026-09-06T04:00:00Z'],
])('a day of %s hours in %s ends when the next begins', async (_, zone, at, midnight) => {
  const { game, admin, alice, skipTo } = await setUp();
  await admin.slash(`/guess-admin timezone ${zone}`);
  await skipTo(at);
  await winDaily(alice);
  expect(await skipTo(new Date(Date.parse(midnight) - 1).toISOString())).toEqual([]);
  expect(await game.skip(1)).toHaveLength(1);
});

test('a change of zone moves midnight, and neither loses a day nor posts it twice', async () => {
  const { game, admin, alice, bob, digests, skipTo } = await setUp();
  const moveTo = (zone) =>
    game.during(() => admin.member.slash(`/guess-admin timezone ${zone}`)).then(() => game.skip(0));
  await winDaily(alice);
  await moveTo('Asia/Tokyo');
  expect(await skipTo('2026-03-04T23:59:00Z')).toEqual([]);
  expect(await skipTo('2026-03-05T00:00:00Z')).toHaveLength(1);
  await moveTo('America/New_York');
  await winDaily(bob);
  expect([await skipTo('2026-03-05T05:00:00Z'), await skipTo('2026-03-05T20:00:00Z')]).toEqual([[], []]);
  await moveTo('Asia/Tokyo');
  expect(await skipTo('2026-03-06T05:00:00Z')).toHaveLength(1);
  expect(digests()).toEqual([expect.stringMatching(/Mar 4.*alice/s), expect.stringMatching(/Mar 5.*bob/s)]);
});

test('after downtime it posts the latest digest at once, and no older one', async () => {
  const { game, alice, digests } = await setUp();
  await winDaily(alice);
  await game.restart(() => (game.now += DAY));
  await game.restart();
  expect(digests()).toEqual([expect.stringContaining('Mar 4')]);
  await winDaily(alice);
  await game.win(alice, 'easy');
  await game.restart(() => (game.now += 4 * DAY));
  expect(digests().slice(1)).toEqual([
    "🏆 Last week's champions\nEasy\n🥇 alice · 100 points in total\nDaily\n🥇 alice · 2 wins · 2 guesses",
  ]);
});

test('a clock that was far ahead does not silence it', async () => {
  const { game, alice, digests } = await setUp();
  await game.skip(400 * DAY);
  await game.skip(-400 * DAY);
  await winDaily(alice);
  await game.skip(12 * HOUR);
  expect(digests()).toHaveLength(1);
});

test('an unposted digest survives a restart, and leaves out whoever is forgotten meanwhile', async () => {
  const { game, news, admin, alice, bob, digests } = await setUp();
  const carol = game.player('carol');
  for (const player of [alice, bob, carol]) await winDaily(player);
  await admin.slash('/guess-admin remove @carol');
  await game.during(() => game.discord.deny(news, Can.SendMessages));
  await game.skip(12 * HOUR);
  expect((await admin.slash('/guess-admin settings')).text).toContain(
    "Daily digest: #news · /guess-admin digest\nChampion's role: off · /guess-admin champion\n⚠️ I cannot post in #news",
  );
  await game.restart();
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).not.toMatch(new RegExp(`alice|${alice.user.id}`));
  await game.during(() => game.discord.deny(news, 0n));
  await game.skip(MINUTE);
  expect(digests()).toEqual([expect.stringContaining('1 guess · bob\nPlayed: 3')]);
});

test('it ends when it is turned off or its channel is deleted, and is refused where the bot cannot post', async () => {
  const { game, news, admin, alice } = await setUp();

  await winDaily(alice);
  await game.restart(() => game.discord.deleteChannel(news));
  expect(await game.skip(DAY)).toEqual([]);
  await admin.slash('/guess-admin digest #games true');
  await winDaily(alice);
  game.discord.deny(game.channel, Can.SendMessages);
  await admin.slash('/guess-admin digest #games false');
  expect(await admin.slash('/guess-admin digest #games true')).toMatchObject(note('I cannot post'));
  game.discord.deny(game.channel, 0n);
  await game.settle();
  expect(await game.skip(DAY)).toEqual([]);
});

test('a server with no digest, no champion’s role and no streak has no work at midnight', async () => {
  const { game, admin } = await setUp();
  await admin.slash('/guess-admin digest #games false');
  expect(Object.keys(await dump(`sqlite://${game.file}`)).join()).not.toContain('midnight');
});

test.each(LANGUAGES)('the longest digest in $name has 20 finishers, and fits', async (text) => {
  const { game, digests } = await setUp({ at: '2026-03-08T12:00:00Z', locale: text.locales[0] });
  const players = Array.from({ length: 22 }, (_, index) => game.player(`m${index}`, { nick: `א${'*'.repeat(31)}` }));
  for (const [index, player] of players.entries()) {
    game.draws.push(100, 6);
    await player.slash('/guess daily');
    for (let miss = 0; miss < index % 11; miss++)
      await player.slash(`/guess number ${miss < 6 ? miss + 10 : miss + 80}`);
    await player.slash('/guess number 100');
  }
  for (const mode of ['easy', 'normal', 'hard', 'hell', 'oneshot', 'liar']) await game.win(players[0], mode);
  await game.skip(12 * HOUR);
  expect(digests()[0].match(/א/g)).toHaveLength(29);
});

test('servers that share a midnight all get theirs, and an answer overtakes them', async () => {
  const { game, alice } = await setUp();
  for (let index = 0; index < 30; index++) {
    const channel = game.discord.addChannel(game.discord.addGuild(), { name: `c${index}` });
    const admin = game.player(`admin${index}`, { isManager: true, channel });
    await admin.slash(`/guess-admin digest #c${index} true`);
    await winDaily(admin);
  }
  await game.skip(12 * HOUR - MINUTE);
  await alice.slash('/guess start easy');
  const from = game.shown.length;
  game.discord.once('shown', () => alice.member.type('5'));
  await game.skip(MINUTE);
  await game.skip(0);
  const texts = game.shown.slice(from).map(({ text }) => text);
  expect(texts).toHaveLength(31);
  expect(texts.findIndex((text) => text.includes('too low'))).toBeLessThan(20);
});

test('an unposted digest is replaced by the next, and is deleted if the digest is turned off', async () => {
  const { game, news, admin, alice, digests } = await setUp();
  const deny = (permissions) => game.during(() => game.discord.deny(news, permissions)).then(() => game.skip(0));
  await deny(Can.SendMessages);
  await winDaily(alice);
  await game.skip(DAY);
  await winDaily(alice);
  await game.skip(12 * HOUR);
  await deny(0n);
  expect(
    digests()
      .join()
      .match(/Mar \d/g),
  ).toEqual(['Mar 5']);

  await deny(Can.SendMessages);
  await winDaily(alice);
  await game.skip(DAY);
  await admin.slash('/guess-admin digest #news false');
  await deny(0n);
  expect(digests()).toHaveLength(1);
});

test("emptying the daily's board empties the digest too", async () => {
  const { game, admin, alice } = await setUp();
  await winDaily(alice);
  await admin.press(await admin.slash('/guess-admin reset daily'), 'Confirm');
  expect(await game.skip(DAY)).toEqual([]);
  await winDaily(alice);
  expect((await game.skip(DAY))[0].text).toContain('Server streak: 1');
});

test('a tick takes only some of a shared midnight, so that other deadlines do not wait for it all', async () => {
  const { game } = await setUp();
  for (let index = 0; index < 29; index++) {
    const channel = game.discord.addChannel(game.discord.addGuild(), { name: `c${index}` });
    await game.player('admin', { isManager: true, channel }).slash(`/guess-admin digest #c${index} true`);
  }
  const { scheduler } = game.running.bot;
  await game.skip(0);
  const turned = async () =>
    Object.values(await dump(`sqlite://${game.file}`)).filter(({ day }) => day === Math.floor(game.now / DAY));
  game.now += DAY;
  await scheduler.tick();
  scheduler.stop();
  expect(await turned()).toHaveLength(25);
});

test('an unposted digest follows the setting to a new channel, without members who were removed', async () => {
  const { game, news, admin, alice, bob, digests } = await setUp();
  await winDaily(alice);
  await winDaily(bob);
  game.discord.deny(news, Can.SendMessages);
  expect(await game.skip(DAY)).toEqual([]);
  await admin.slash('/guess-admin remove @alice');
  const [, digest] = await game.during(() => admin.member.slash('/guess-admin digest #games true'));
  expect(digest.text).toContain('1 guess · bob\nPlayed: 2');
  await game.during(() => game.discord.deny(news, 0n));
  await game.skip(MINUTE);
  expect(digests()).toEqual([]);
});

/** alice has won on Wednesday, and has Thursday's daily in play a minute into Friday. */
async function withDailyInPlay() {
  const table = await setUp();
  await winDaily(table.alice);
  await table.skipTo('2026-03-05T23:57:00Z');
  const [, high] = /–(\d+)/.exec((await table.alice.slash('/guess daily')).text);
  expect(await table.skipTo('2026-03-06T00:01:00Z')).toEqual([]);
  return { ...table, high };
}

test('it waits for a daily that is in play, also through a restart', async () => {
  const { game, alice, high, digests } = await withDailyInPlay();
  await game.restart();
  await alice.say(high);
  await game.skip(0);
  expect(digests()[1]).toMatch(/Mar 5.*alice\nPlayed: 1 · Server streak: 2/s);
});

test.each(['stop', 'block'])('it waits no longer after a %s of that player', async (command) => {
  const { game, admin, bob, skipTo } = await setUp();
  await winDaily(game.player('carol'));
  await skipTo('2026-03-04T23:57:00Z');
  await bob.slash('/guess daily');
  await skipTo('2026-03-05T00:01:00Z');
  await admin.slash(`/guess-mod ${command} @bob`);
  expect(await game.skip(0)).toHaveLength(1);
});

test('it waits until 00:15 at most, and a later win still continues the streak', async () => {
  const { alice, bob, high, skipTo } = await withDailyInPlay();
  await skipTo('2026-03-06T00:06:00Z');
  await alice.say(0);
  expect(await skipTo('2026-03-06T00:14:59Z')).toEqual([]);
  expect(await skipTo('2026-03-06T00:15:00Z')).toEqual([expect.stringContaining('Played: 1')]);
  await winDaily(bob);
  await alice.say(high);
  expect(await skipTo('2026-03-07T00:00:00Z')).toEqual([expect.stringContaining('Server streak: 3')]);
});
