import { describe, expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { MINUTE, SECOND, startGame } from '../support/game.ts';

const CONTINUE = 'Continue my round';
const HELD = { buttons: [CONTINUE], text: expect.stringContaining('paused, so that number did not cost a guess') };

/** alice has a hard round. Every secret is the top of its range, and the challenger moves first. */
async function setUp() {
  const game = await startGame();
  const [alice, bob, admin] = [game.player('alice'), game.player('bob'), game.player('admin', { isManager: true })];
  const card = await alice.slash('/guess start hard');
  async function duel() {
    game.draws = [100, 100, 0];
    return bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  }
  return { game, alice, bob, admin, card, duel, lobby: game.discord.addChannel(game.guild, { name: 'lobby' }) };
}

test('with no other game in the channel, nothing mentions pausing', async () => {
  const { game, alice, bob, lobby } = await setUp();
  await bob.in(lobby).slash('/guess race');
  await alice.in(lobby).say(1);
  expect((await alice.say(50)).brief).toBe('@alice ⬆️ 50 is too low · 51–100 · 4 guesses left');
  for (const line of ['/guess status', '/guess help', '/guess quit']) await alice.slash(line);
  expect(game.shown.map(({ text, buttons }) => text + buttons).join()).not.toMatch(/pause|continue/i);
});

test.each([
  ['a race', ({ bob }) => bob.slash('/guess race')],
  ['a giveaway', ({ admin }) => admin.slash('/guess-admin giveaway Teapot')],
  ["its player's duel", ({ duel }) => duel()],
])('%s pauses a round, also once it is over, until the button is pressed', async (_, begin) => {
  const table = await setUp();
  const { game, alice, bob, admin } = table;
  await begin(table);
  await game.during(() => admin.member.slash('/guess-admin stop'));
  await game.restart(() => (game.now += 5 * MINUTE));
  for (const number of [50, -1, '2.5']) expect(await alice.say(number)).toMatchObject(HELD);
  expect(await alice.slash('/guess quit')).toMatchObject({ ...note('paused'), buttons: ['Guess', 'Quit', CONTINUE] });
  const held = await alice.slash('/guess number 50');
  expect(await bob.press(held, CONTINUE)).toMatchObject(note('no paused round'));
  expect((await alice.press(held, CONTINUE)).text).toContain('0–100 · 5 guesses left');
  expect((await alice.say(50)).text).toContain('4 guesses left');
});

test("neither an invitation nor other members' duel pauses a round", async () => {
  const { alice, bob, admin } = await setUp();
  await admin.press(await bob.slash('/guess duel @admin'), 'Accept');
  expect((await alice.say(50)).text).toContain('4 guesses left');
});

test("a paused round's own buttons work, keep its card up to date, and leave it paused", async () => {
  const { alice, bob, card } = await setUp();
  await bob.slash('/guess race');
  const played = await alice.enter(card, 80);
  expect(played).toMatchObject({
    isEdit: true,
    buttons: ['Guess', 'Quit'],
    text: expect.stringContaining('Hard · ⬆️ 80'),
  });
  expect((await alice.pick(played, '90')).text).toContain('3 guesses left');
  expect(await alice.say(95)).toMatchObject({
    buttons: [CONTINUE],
    text: expect.stringMatching(/Race · ⬆️ 95.*\n.*paused/),
  });
  expect((await alice.press(played, 'Quit')).text).toContain('Score: 0');
});

test("beside a race, a continued round takes the numbers until the race's Guess is pressed, even with no guess", async () => {
  const { alice, bob } = await setUp();
  const race = await bob.slash('/guess race');
  expect((await alice.press(await alice.say(1), CONTINUE)).text).toContain("press Guess on the race's card");
  expect((await alice.say(50)).text).toContain('Hard · ⬆️ 50');
  await alice.press(race, 'Guess');
  expect((await alice.say(60)).text).toContain('Race · ⬆️ 60');
  expect((await alice.enter(race, 70)).buttons).toEqual(['Guess', CONTINUE]);
});

test('a form that was opened before the round was continued pauses it again', async () => {
  const { alice, admin } = await setUp();
  const form = await alice.press(await admin.slash('/guess-admin giveaway Teapot'), 'Guess');
  await alice.press(await alice.say(1), CONTINUE);
  await alice.submit(form, 5);
  expect(await alice.say(6)).toMatchObject(HELD);
});

test('each race of a standing race pauses a daily, and its command continues it', async () => {
  const { game, bob, admin } = await setUp();
  await admin.slash('/guess-admin standing-race #games true');
  await game.skip(0);
  await bob.slash('/guess daily');
  await admin.say(1000);
  await game.skip(5 * SECOND);
  expect((await bob.say(400)).text).toContain('Race · ⬆️ 400');
  await bob.slash('/guess daily');
  expect((await bob.say(410)).text).toContain('Daily · ⬆️ 410');
});

test("beside its player's duel, a continued round stays paused", async () => {
  const { alice, duel } = await setUp();
  await duel();
  const card = await alice.press(await alice.slash('/guess status'), CONTINUE);
  expect(card).toMatchObject({ buttons: ['Guess', 'Quit'], text: expect.stringContaining('go to your duel') });
  expect((await alice.say(50)).text).toContain('Turn: @bob');
});

test('racing keeps a paused round from timing out, and a bystander who plays neither loses theirs', async () => {
  const { game, alice, bob } = await setUp();
  const idle = await bob.slash('/guess start easy');
  await alice.slash('/guess race');
  await game.skip(9 * MINUTE);
  await alice.say(1);
  await game.skip(9 * MINUTE);
  expect((await alice.slash('/guess status')).text).toContain('5 guesses left');
  expect(await bob.press(idle, 'Guess')).toMatchObject(note('timed out'));
});

test('a number never leaves its channel, but a paused round can be continued where games may start', async () => {
  const { game, alice, bob, admin, lobby } = await setUp();
  expect(await alice.in(lobby).slash('/guess number 50')).toMatchObject({
    ...note('Hard in #games.\n0–100 · 5'),
    buttons: ['Guess', 'Quit'],
  });
  await bob.slash('/guess race');
  await admin.slash('/guess-admin channel #lobby true');
  const elsewhere = alice.in(game.discord.addChannel(game.guild));
  expect(await elsewhere.press(await elsewhere.slash('/guess status'), CONTINUE)).toMatchObject(
    note('games start in #lobby'),
  );
  await alice.in(lobby).press(await alice.in(lobby).slash('/guess status'), CONTINUE);
  expect((await alice.in(lobby).say(50)).text).toContain('4 guesses left');
});

test('overtaken guesses of members with a paused round each keep their line, and share one button', async () => {
  const { game, alice, bob, admin } = await setUp();
  await bob.slash('/guess start easy');
  await admin.slash('/guess race');
  const overtaken = () => [alice.member.type('5'), bob.member.type('6')];
  const [, merged] = await game.behindAPost(() => admin.member.type('500'), overtaken);
  expect(merged).toMatchObject({
    buttons: [CONTINUE],
    text: expect.stringMatching(/^@alice .*paused.\n@bob .*paused.$/),
  });
  expect((await bob.press(merged, CONTINUE)).text).toContain('10 guesses left');
});

test("an idle daily's own button makes it the open round, which stays paused", async () => {
  const { game, bob } = await setUp();
  const card = await bob.slash('/guess daily');
  await game.skip(10 * MINUTE);
  expect(await bob.say(400)).toMatchObject(HELD);
  expect(await bob.say(400)).toBeUndefined();
  await bob.press(card, 'Guess');
  expect(await bob.say(400)).toMatchObject(HELD);
  expect(await bob.slash('/guess start easy')).toMatchObject(note('Finish this round'));
});

describe('a giveaway shares its channel', () => {
  test('with a race, whose misses are named, but not with another giveaway', async () => {
    const { bob, admin } = await setUp();
    const card = await admin.slash('/guess-admin giveaway Teapot');
    expect(await admin.slash('/guess-admin giveaway Mug')).toMatchObject(note('already has a giveaway'));
    await bob.slash('/guess race');
    expect((await bob.say(1)).text).toContain('Race · ⬆️ 1');
    expect(await bob.enter(card, 7)).toMatchObject(note('7 is entered'));
  });

  test('and stop asks which to end, with a button that ends only the game that it asked about', async () => {
    const { game, bob, admin } = await setUp();
    await admin.slash('/guess-admin giveaway Teapot');
    await bob.slash('/guess race');
    const question = await admin.slash('/guess-admin stop');
    expect(question.buttons).toEqual(['Call it off', 'Draw now', 'Stop the race']);
    await bob.say(1000);
    await bob.slash('/guess race');
    expect((await admin.press(question, 'Stop the race')).text).toContain('is over');
    const again = await admin.slash('/guess-admin stop');
    await game.during(() => admin.member.press(again.message, 'Stop the race'));
    expect((await bob.say(5)).text).toContain('not entered');
  });

  test('and a moderator cannot use that button on a duel that has become their own', async () => {
    const { game, bob, admin } = await setUp();
    const mod = game.player('mod', { isModerator: true });
    await admin.slash('/guess-admin giveaway Teapot');
    const invitation = await bob.slash('/guess duel @mod');
    const question = await mod.slash('/guess-mod stop');
    await mod.press(invitation, 'Accept');
    expect((await mod.press(question, 'Stop the duel')).text).toContain('your own duel');
  });
});
