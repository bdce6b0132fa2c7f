import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rowsOf as rowsFor } from '../../src/views/render.ts';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, startGame, winDaily } from '../support/game.ts';
import { dump } from '../support/stores.ts';

// The fixtures are real databases. Never regenerate one: add another when the records change.
async function open(fixture, { bobHasRole = false } = {}) {
  const game = await startGame();
  // The ids in the older fixtures were not stamped by the game's clock, and new messages must come after them.
  game.discord.world.options.now = () => Date.parse('2030-01-01');
  const channel = game.discord.addChannel(game.guild, { id: '300000000000000001', name: 'play' });
  const [second, third, fourth] = [2, 3, 4, 5].map((last) =>
    game.discord.addChannel(game.guild, { id: `30000000000000000${last}` }),
  );
  game.discord.addBotRole(game.guild);
  const role = game.discord.addRole(game.guild, { id: '400000000000000001' });
  const [alice, bob, carol, dave, erin] = ['alice', 'bob', 'carol', 'dave', 'erin'].map((name, index) =>
    game.player(name, { id: `20000000000000000${index + 1}`, channel, isManager: true }),
  );
  if (bobHasRole) bob.user.roles = [role];
  await game.restart(() => copyFileSync(new URL(`../fixtures/${fixture}`, import.meta.url), game.file));
  return { game, second, third, fourth, role, alice, bob, carol, dave, erin };
}

test('a database of solo play, whose records lack the optional fields, opens and plays on', async () => {
  const { game, alice, bob } = await open('format-1-solo.sqlite');
  expect(rowsOf(await bob.slash('/highscores mode:easy'))).toEqual(['alice · 25 · 4 guesses']);
  expect(rowsOf(await bob.slash('/highscores mode:custom'))).toEqual(['bob · 25 · 2 guesses · 1–50']);
  await game.win(alice, 'oneshot');
  expect(rowsOf(await alice.slash('/highscores'))).toEqual(['alice · 40 · 2 wins']);
  const end = await bob.slash('/guess number 42');
  expect(end.text).toContain('Found in 2 guesses');
  expect((await bob.press(end, 'Recap')).text).toContain('Skill');
  expect((await bob.slash('/stats')).text).toContain('Played: 1 · Won: 1');
});

test('a database with every kind of record opens whole', async () => {
  const { game, second, alice, bob, carol } = await open('format-1-full.sqlite');
  const board = async (name) => rowsOf(await alice.slash(`/highscores ${name}`));
  expect((await alice.slash('/guess-admin settings')).text).toMatch(/#play.*\n.*Europe\/Paris.*\nLanguage: English · /);
  expect(await board('easy')).toEqual(['bob · 50 · 2 guesses', 'alice · 25 · 4 guesses']);
  expect((await alice.slash('/highscores easy week')).text).toMatch(/alice · 25 .*\n\n.*champion: bob/);
  expect(await board('custom')).toEqual(['bob · 25 · 2 guesses · 1–50']);
  expect(await board('daily')).toEqual(['alice · 2']);
  expect(await board('duel')).toEqual(['alice · 1,016', 'bob · 984']);
  expect((await alice.slash('/stats')).text).toMatch(/Played: 4 · Won: 4\n.*\nStreak: 2 · Longest: 2/);
  expect((await alice.slash('/guess daily')).text).toContain("played today's");
  expect((await dump(`sqlite://${game.file}`))[`${game.guild.id}:live:offer:${bob.user.id}`].rules.range).toEqual({
    low: 1,
    high: 50,
  });

  await carol.press(await carol.slash('/guess status'), 'Continue my round');
  expect((await carol.slash('/guess number 42')).text).toContain('Found in 2 guesses');
  expect((await bob.slash('/guess number 700')).text).toMatch(/wins the race.*\n2 wins/);
  expect((await alice.in(second).slash('/guess number 30')).text).toContain('@alice 1,031');
  const records = Object.entries(await dump(`sqlite://${game.file}`)).filter(([key]) => /pairs|rivalry/.test(key));
  expect(records).toMatchObject([[expect.stringContaining('rivalry'), { duels: 2 }]]);
  for (const player of [alice, bob]) await game.win(player, 'oneshot');
  expect(await board('oneshot')).toEqual(['alice · 40 · 2 wins', 'bob · 20 · 1 win']);
  await game.skip(DAY);
  expect(await winDaily(alice)).toContain('Streak: 3');

  const hasLeftServer = async () =>
    Object.keys(await dump(`sqlite://${game.file}`)).some((key) => !key.startsWith(game.guild.id));
  expect(await hasLeftServer()).toBe(true);
  await game.skip(22 * DAY);
  expect(await hasLeftServer()).toBe(false);
});

test('a database of format 2 opens with its games, its counts and its unposted result', async () => {
  const { game, second, third, alice, bob } = await open('format-2.sqlite');
  expect(game.shown.map(({ text }) => text).join()).toContain('Score: 20');
  expect((await alice.slash('/guess number 600')).text).toContain('601–1,000');
  await bob.press(await bob.slash('/guess status'), 'Continue my round');
  expect((await bob.slash('/guess number 42')).text).toContain('Found in 2 guesses');
  expect((await bob.in(second).slash('/guess number 42')).text).toContain('@bob 1,001');
  const invitation = await bob.in(third).slash('/guess status');
  expect((await bob.in(third).press(invitation, 'Decline')).text).toContain('declined');
});

test('a database of format 3 opens with its liar, its duel of two secrets, and what was left idle', async () => {
  const { second, alice, bob, carol } = await open('format-3.sqlite');
  expect((await bob.slash('/guess number 70')).text).toContain('Hint 2 was the lie');
  expect((await bob.in(second).slash('/guess number 77')).text).toContain('and 42 for @alice');
  expect((await carol.slash('/guess number 1')).text).toContain('timed out. The number was 42');
  expect((await carol.slash('/guess duel @bob')).text).toContain('did not lead to a duel');
  expect((await alice.slash('/guess status')).text).toContain('daily is paused');
});

test("an open duel of format 1 goes on with its one secret as each player's", async () => {
  const { second, alice, bob } = await open('format-1-full.sqlite');
  await alice.in(second).slash('/guess number 29');
  expect((await bob.in(second).slash('/guess number 30')).text).toContain('was 30 for @bob, and 30 for @alice');
});

test('a database of format 3 with every kind of record opens whole', async () => {
  const { game, second, fourth, role, alice, bob, carol, dave, erin } = await open('format-3-full.sqlite');
  expect(game.shown.map(({ text }) => text)).toEqual([expect.stringMatching(/@carol wins the giveaway.*Cake/s)]);
  expect(carol.user.roles).toEqual([role]);
  expect((await alice.slash('/guess-admin settings')).text).toMatch(
    /Standing race.*1–100 .*\nDaily digest.*#play .*\n.*@Winner \(Easy\)/,
  );
  expect((await alice.slash('/guess-admin log')).text).toContain('@alice blocked @erin');
  expect((await erin.slash('/guess daily')).text).toContain('blocked');
  expect((await dave.say(1)).text).toContain('timed out');
  expect((await carol.slash('/guess status')).text).toContain('daily is paused');
  expect((await carol.slash('/guess duel @bob')).text).toContain('did not lead to a duel');
  expect((await alice.say('y')).text).toContain('10 guesses left');
  expect((await bob.say(42)).text).toContain('I had not lied yet');
  expect((await bob.in(fourth).slash('/guess quit')).text).toContain('@alice 1,031');
  expect((await alice.in(second).say(100)).text).toMatch(/wins the race.*\n1 win/);

  bob.user.roles = [role];
  const posted = (await game.skip(DAY)).map(({ text }) => text).join('\n');
  expect(posted).toMatch(/@bob wins the giveaway.*Their best guess: 490/s);
  expect(posted).toContain('alice\nPlayed: 2 · Server streak: 2');
  await game.skip(4 * DAY);
  expect([alice.user.roles, bob.user.roles]).toEqual([[role], []]);
  expect(Object.keys(await dump(`sqlite://${game.file}`)).join()).not.toMatch(/entry|closest|sweep|grant/);
});

test('a server of format 3 that is ahead of UTC keeps its dates', async () => {
  const { game, third, role, alice, bob, carol, dave, erin } = await open('format-3-auckland.sqlite', {
    bobHasRole: true,
  });
  expect(rowsOf(await alice.slash('/highscores daily'))).toEqual(['alice · 3', 'carol · 2']);
  expect((await alice.slash('/guess daily')).text).toContain(`<t:${Date.parse('2026-03-05T11:00Z') / 1000}:f>`);
  expect((await carol.say(/–(\d+)/.exec((await carol.slash('/guess status')).text)[1])).text).toMatch(
    /Streak: 3.*Mar 5/s,
  );
  expect((await dave.slash('/guess status')).text).toContain('daily is paused');
  expect((await erin.say(100)).text).toContain('1/10');
  expect((await game.win(alice, 'easy')).text).toContain('175 points after 3/10');
  expect((await alice.slash('/highscores easy week')).text).toContain('champion: bob');
  await bob.in(third).press(await alice.in(third).slash('/guess duel @bob'), 'Accept');
  expect((await bob.in(third).slash('/guess quit')).text).toContain('unrated');

  const posted = (await game.skip(DAY)).map(({ text }) => text).join('\n');
  expect(posted).toMatch(/@dave wins the giveaway/);
  expect(posted).toMatch(/Mar 5.*\n.*alice, carol\nPlayed: 3 · Server streak: 3/);
  await game.skip(3 * DAY);
  expect([alice.user.roles, bob.user.roles]).toEqual([[role], []]);
});

test('a database of format 4 opens with its extended day, its unposted digest and its used quota', async () => {
  const { game, second, third, alice, bob, dave, erin } = await open('format-4.sqlite', { bobHasRole: true });
  expect((await erin.slash('/guess daily')).text).toContain(`<t:${Date.parse('2026-03-06') / 1000}:f>`);
  expect((await game.win(erin, 'easy')).text).toContain('100 points after 2/10');
  expect((await bob.in(third).press(await erin.in(third).slash('/guess duel @bob'), 'Accept')).text).toContain(
    'unrated',
  );
  expect((await alice.in(second).slash('/guess status')).text).toContain('Entrants: 2');
  expect((await alice.slash('/guess-admin log')).text).toContain('Mug · Won by @carol · Runners-up: @bob');
  await dave.say(/–(\d+)/.exec((await dave.slash('/guess status')).text)[1]);
  expect((await game.skip(0))[0].text).toMatch(/Mar 4.*dave/s);
  expect((await game.skip(DAY)).map(({ text }) => text).join()).toContain('@carol wins the giveaway');
  await game.skip(4 * DAY);
  expect(bob.user.roles).toEqual([]);
});

test('an open giveaway of format 4 keeps its guesses, takes more, and gives a tie to the earlier guess', async () => {
  const { game, second, carol } = await open('format-4.sqlite');
  const status = await carol.in(second).slash('/guess status');
  const [, guess] = /Your guesses: (\d+)/.exec(status.text);
  const latecomers = [...'abcdefgh'].map((name) => game.player(name, { channel: second }));
  for (const member of latecomers) await member.enter(await member.slash('/guess status'), guess);
  const posted = (await game.skip(DAY)).map(({ text }) => text).join('\n');
  expect(posted).toMatch(/@carol wins the giveaway.*Entrants: 10\nRunners-up:\n#2 @a .*\n#3 @b .*\n#4 @c /s);
});

test('a database of format 5 opens with its past week, short day, waiting number, owed role and giveaway', async () => {
  const { game, third, role, alice, bob, carol, dave } = await open('format-5.sqlite');
  expect((await alice.slash('/highscores easy past')).text).toContain('2026-02-23 bob · 50');
  expect((await alice.slash('/stats')).text).toContain('Streak: 1');
  expect((await dave.in(third).say(50)).text).toContain('paused');
  // The question was posted before the fixture was saved, so its button is made up here.
  const components = rowsFor({ buttons: [{ name: 'choose', args: ['hard'], label: 'Hard', style: 'main' }] });
  const question = { message: { ...game.shown.at(-1).message, components } };
  expect(await carol.press(question, 'Hard')).toMatchObject(note('no longer know that'));
  expect((await carol.slash('/guess status')).text).toContain('0–100 · 5 guesses left\nYour round is paused');
  expect(JSON.stringify(await dump(`sqlite://${game.file}`))).not.toMatch(/beside|seriesId/);
  expect((await game.skip(DAY))[0].text).toMatch(/^@carol wins the giveaway.*\n@bob wins the giveaway/);
  expect(bob.user.roles).toEqual([role]);
});

test('a database of format 6 opens with its paused round, and a giveaway beside a race', async () => {
  const { game, second, alice, bob, carol } = await open('format-6.sqlite');
  const miss = await bob.say(600);
  expect(miss.text).toMatch(/Race · .*601–1,000\n.*paused/);
  expect((await bob.press(miss, 'Continue my round')).text).toContain('51–100 · 4 guesses left');
  expect((await carol.slash('/guess status')).text).toContain('Your guesses: 7');
  expect((await alice.in(second).slash('/guess-admin stop')).buttons).toContain('Reopen');
  expect((await game.skip(DAY)).map(({ text }) => text).join()).toContain('@carol wins the giveaway');
});
