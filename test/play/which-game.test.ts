import { expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { MINUTE, SECOND, startGame } from '../support/game.ts';

/** Alice and Bob each have a round when Carol starts a race. Every secret is the top of its range. */
async function setUp(startRace = ({ carol }) => carol.slash('/guess race')) {
  const game = await startGame();
  const [alice, bob, carol] = ['alice', 'bob', 'carol'].map((name) => game.player(name, { isManager: true }));
  const card = await alice.slash('/guess start hard');
  await bob.slash('/guess start easy');
  const race = await startRace({ game, carol });
  return { game, alice, bob, carol, card, race };
}

test('a number that fits both games waits until its member chooses, also across a restart', async () => {
  const { game, alice } = await setUp();
  await alice.say(40);
  const question = await alice.say(50);
  expect(question).toMatchObject({ buttons: ['Hard', 'Race'], text: expect.stringContaining('Which game is 50 for?') });
  await game.restart();
  expect((await alice.press(question, 'Hard')).brief).toBe('@alice Hard · ⬆️ 50 is too low · 51–100 · 4 guesses left');
  expect(await alice.press(question, 'Race')).toMatchObject(note('no number waiting'));
  expect((await alice.say(60)).text).toContain('Hard · ⬆️ 60');
});

test('choosing the race sends later numbers there, and the status lists it first', async () => {
  const { alice } = await setUp();
  const question = await alice.slash('/guess number 50');
  expect((await alice.press(question, 'Race')).text).toContain('Race · ⬆️ 50');
  expect(await alice.press(question, 'Hard')).toMatchObject(note('no number waiting'));
  expect((await alice.say(60)).text).toContain('Race · ⬆️ 60');
  expect((await alice.slash('/guess status')).text).toMatch(/61–1,000.*0–100 · 5 guesses left/s);
});

test('a number that the round rules out goes to the race', async () => {
  const { alice } = await setUp();
  expect((await alice.say(500)).text).toContain('Race · ⬆️ 500');
});

test('a hint about whole numbers chooses neither game, and nor does quitting', async () => {
  const { alice, card, race } = await setUp();
  expect((await alice.say('2.5')).text).toContain('whole number');
  for (const message of [card, race]) expect((await alice.enter(message, 'many')).text).toContain('whole number');
  expect((await alice.slash('/guess quit')).buttons).toEqual(['Guess', 'Quit']);
  expect((await alice.say(50)).text).toContain('Which game');
});

test("questions to several members share their buttons, which play the presser's own number", async () => {
  const { game, alice, bob, carol } = await setUp();
  const ask = () => [alice.member.type('50'), bob.member.type('70')];
  const [, questions] = await game.behindAPost(() => carol.member.type('1'), ask);
  expect(questions.buttons).toEqual(['Hard', 'Race', 'Easy']);
  expect(await bob.press(questions, 'Hard')).toMatchObject(note("someone else's game"));
  expect(await carol.press(questions, 'Race')).toMatchObject(note('no number waiting'));
  expect((await bob.press(questions, 'Easy')).text).toContain('Easy · ⬆️ 70');
  expect((await alice.press(questions, 'Race')).text).toContain('Race · ⬆️ 50');
});

test('each new race is asked about, and the end of one that was not chosen makes a number free', async () => {
  const { game, alice, bob, carol } = await setUp();
  await alice.say(500);
  await carol.say(1000);
  expect((await bob.say(50)).text).toContain('is over');
  await game.skip(MINUTE);
  await carol.slash('/guess race');
  expect((await alice.say(50)).text).toContain('Which game');
});

test('a standing race is asked about only once', async () => {
  const { game, alice, carol } = await setUp(async ({ game, carol }) => {
    await carol.slash('/guess-admin standing-race #games true');
    await game.skip(0);
  });
  await alice.press(await alice.say(50), 'Hard');
  await carol.say(1000);
  await carol.slash('/guess-admin standing-race #games true max:500');
  await game.skip(5 * SECOND);
  expect((await alice.say(60)).text).toContain('Hard · ⬆️ 60');
});

test('after losing a duel by silence, only the first number is free, however late it comes', async () => {
  const { game, alice, bob } = await setUp(() => {});
  game.draws = [100, 100, 0];
  await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  expect((await game.skip(MINUTE))[0].text).toContain('@bob wins the duel');
  await game.skip(5 * MINUTE);
  await game.restart();
  expect((await alice.say(50)).text).toMatch(/is over.*\nHard · 0–100 · 5 guesses left/);
  for (const player of [alice, bob]) expect((await player.say(50)).text).toContain('50 is too low');
});
