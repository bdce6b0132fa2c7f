import { readFileSync } from 'node:fs';
import { GatewayCloseCodes } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { withFormat } from '../../src/store/backend.ts';
import { rowsOf } from '../support/discord.ts';
import { DAY, startGame, winDaily } from '../support/game.ts';
import { connect, dump, STORES } from '../support/stores.ts';

test('forget leaves no trace of a member, in any record or in the file', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice-unique'), game.player('bob')];
  const stored = async () => JSON.stringify(await dump(`sqlite://${game.file}`));
  await game.win(alice, 'easy');
  await game.win(alice, 'hard');
  await winDaily(alice);
  await game.skip(7 * DAY);
  await game.win(bob, 'easy');
  await bob.press(await bob.press(await alice.slash('/guess duel @bob'), 'Accept'), 'Quit');
  await bob.slash('/guess duel @alice-unique');
  const racer = alice.in(game.discord.addChannel(game.guild));
  await racer.slash('/guess race');
  await racer.say(1);
  await alice.slash('/guess start hell');

  const question = await alice.slash('/guess forget');
  await bob.press(question, 'Confirm');
  expect(await stored()).toContain(alice.user.id);
  const answers = await game.during(() => alice.member.press(question.message, 'Confirm'));
  expect(answers.map(({ text }) => text).sort()).toEqual([expect.stringContaining('Done'), 'The duel was called off.']);
  expect(rowsOf(await alice.slash('/highscores easy week'))).toEqual(['bob · 100']);
  const trace = new RegExp(`${alice.user.id}|alice-unique`);
  expect(await stored()).toContain(bob.user.id);
  expect(await stored()).not.toMatch(trace);
  await game.running.stop();
  expect(readFileSync(game.file, 'latin1')).not.toMatch(trace);
});

test('chat, and members who only look, are never stored', async () => {
  const game = await startGame();
  const [alice, lurker] = [game.player('alice'), game.player('lurker')];
  await alice.slash('/guess race');
  for (const move of ['/highscores', '/stats', '/guess help', '/guess status']) await lurker.slash(move);
  await lurker.say('my private remark');
  await alice.say(1);
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).toContain(alice.user.id);
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).not.toMatch(
    new RegExp(`${lurker.user.id}|lurker|remark`),
  );
});

describe.each(STORES)('on $kind, a server that removes the bot', ({ newUrl, skip }) => {
  async function setUp() {
    const url = await newUrl();
    const game = await startGame({ env: { DATABASE_URL: url } });
    const other = game.discord.addGuild();
    await game.win(game.player('alice'), 'easy');
    await game.win(game.player('bob', { channel: game.discord.addChannel(other) }), 'easy');
    const kept = async () => [...new Set(Object.keys(await dump(url)).map((key) => key.split(':')[0]))];
    const kick = () => game.during(() => game.discord.kick(game.guild));
    return { game, url, kept, kick, both: [game.guild.id, other.id] };
  }

  test.skipIf(skip)('is erased after 30 days, however large, and no other is', async () => {
    const { game, url, kept, kick, both } = await setUp();
    const crowd = Array.from({ length: 2500 }, (_, index) => [`${game.guild.id}:member:${index}`, withFormat({})]);
    await (await connect(url)).write(new Map(crowd));
    await kick();
    await game.restart();
    await game.skip(30 * DAY - 1);
    expect(await kept()).toEqual(both);
    await game.skip(1);
    await expect.poll(kept).toEqual([both[1]]);
    await game.settle();
    expect(game.log.match(/erased in 30 days|Erased a server/g)).toEqual(['erased in 30 days', 'Erased a server']);
    await game.skip(DAY);
    expect(await kept()).toEqual([both[1]]);
  });

  test.skipIf(skip)('stays erased when two ticks come at once', async () => {
    const { game, kept, kick, both } = await setUp();
    await kick();
    await Promise.all([game.skip(30 * DAY), game.skip(0)]);
    expect(await kept()).toEqual([both[1]]);
  });

  test.skipIf(skip)('is noticed even if the bot was down', async () => {
    const { game, kept, both } = await setUp();
    await game.restart(() => game.discord.kick(game.guild));
    await game.skip(0);
    await game.skip(30 * DAY);
    expect(await kept()).toEqual([both[1]]);
  });

  test.skipIf(skip)('keeps its data if it invites the bot back, even while the bot is down', async () => {
    const { game, kick } = await setUp();
    await kick();
    await game.restart(() => {
      game.discord.invite(game.guild);
      game.now += 31 * DAY;
    });
    await game.skip(31 * DAY);
    expect(rowsOf(await game.player('carol').slash('/highscores'))).toEqual(['alice · 100 · 1 guess']);
  });

  test.skipIf(skip)('is not mistaken for one in an outage', async () => {
    const { game, kept, both } = await setUp();
    const { guild, discord } = game;
    await game.during(() => discord.gateway.dispatch(guild, 'GUILD_DELETE', { id: guild.id, unavailable: true }));
    await game.skip(0);
    await game.skip(31 * DAY);
    expect(await kept()).toEqual(both);
  });
});

test('a removal that falls between two gateway sessions is noticed', async () => {
  const game = await startGame();
  await game.win(game.player('alice'), 'easy');
  game.discord.world.guilds.clear();
  game.discord.gateway.disconnect(GatewayCloseCodes.SessionTimedOut);
  await expect.poll(() => game.running.bot.load.guilds).toBe(0);
  await game.skip(0);
  await game.skip(30 * DAY);
  expect(await dump(`sqlite://${game.file}`)).toEqual({});
});

test('the servers of a shard that has yet to log in are not treated as having removed the bot', async () => {
  const game = await startGame({ shards: 2 });
  const abroad = game.discord.addChannel(game.discord.addGuild());
  for (const channel of [game.channel, abroad]) await game.win(game.player('alice', { channel }), 'easy');
  await game.restart(() => (game.discord.world.options.loginsAtOnce = 1));
  expect(game.log).not.toContain('removed');
  await game.during(() => game.discord.kick(abroad.guild));
  expect(game.log).toContain('removed');
});
