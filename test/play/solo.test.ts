import { describe, expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { MINUTE, SECOND, startGame } from '../support/game.ts';

const INPUT_SOURCES = {
  typed: (player, _card, guess) => player.say(guess),
  command: (player, _card, guess) => player.slash(`/guess number value:${guess}`),
  button: async (player, card, guess) => player.submit(await player.press(card, 'Guess'), guess),
};

const EXAMPLES = [
  [
    'easy',
    9,
    [50, '50 is too high · 0–49 · 9 guesses left'],
    [26, '26 is too high · 0–25 · 8 guesses left'],
    [13, '13 is too high · 0–12 · 7 guesses left'],
    [13, 'outside 0–12, so it did not cost a guess · 7 guesses left'],
    [6, '6 is too low · 7–12 · 6 guesses left'],
    [5, 'outside 7–12, so it did not cost a guess · 6 guesses left'],
    [10, '10 is too high · 7–9 · 5 guesses left'],
    [8, '8 is too low · 9–9 · 4 guesses left'],
    [9, '9 is correct! Found in 7 guesses.\nScore: 14 · 🥇 #1 on the Easy board'],
  ],
  [
    'hell',
    70,
    [80, '80 is too high · 0–79 · 2 guesses left'],
    [60, '60 is too low · 61–79 · 1 guess left'],
    [66, '66 is too low · You ran out of guesses. The number was 70.\nScore: 0'],
  ],
  [
    'oneshot',
    16,
    [18, '18 is too high · You ran out of guesses. The number was 16, 2 less than your guess.\nScore: 0'],
  ],
  [
    'oneshot',
    15,
    [11, '11 is too low · You ran out of guesses. The number was 15, 4 higher than your guess.\nScore: 0'],
  ],
  [
    'custom max:10',
    7,
    [5, '5 is too low · 6–10 · 4 guesses left'],
    [8, '8 is too high · 6–7 · 3 guesses left'],
    [6, '6 is too low · 7–7 · 2 guesses left'],
    [7, '7 is correct! Found in 4 guesses.\nScore: 3'],
  ],
];

describe.each(Object.keys(INPUT_SOURCES))('the worked examples, %s', (source) => {
  test.each(EXAMPLES)('%s with the secret %i', async (mode, secret, ...steps) => {
    const game = await startGame();
    const alice = game.player('alice');
    game.draws.push(secret);
    const card = await alice.slash(`/guess start ${mode}`);
    for (const [guess, answer] of steps)
      expect((await INPUT_SOURCES[source](alice, card, guess)).brief).toContain(answer);
  });
});

test('a card gives the range, the guesses, and the odds where they are under 100%', async () => {
  const game = await startGame();
  const card = async (mode) => (await game.player(mode).slash(`/guess start ${mode}`)).text;
  expect(await card('hard')).toMatch(
    /0–100 · 5 guesses left\n.*\nType a number.*\n.*give up.*negative number.*\n.*31% of the time/,
  );
  expect(await card('hell')).toContain('7% of the time');
  expect(await card('normal')).not.toContain('%');
});

test('a miss is two lines that start with a mention and ping nobody', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  const { text, message } = await alice.say(50);
  expect(text).toBe('@alice ⬆️ 50 is too low · 51–100\n0 ░░░░░░░░████████ 100 · 9 guesses left');
  expect([message.embeds, message.allowed_mentions]).toEqual([undefined, { parse: [] }]);
});

test('the secret is in nothing that leaves the bot before the end', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  game.draws.push(777_123_456);
  const card = await alice.slash('/guess start custom max:1000000000');
  await alice.say(5);
  await alice.slash('/guess status');
  await alice.submit(await alice.press(card, 'Guess'), 6);
  const everything = () => JSON.stringify(game.calls.map(({ body }) => body)) + game.log;
  expect(everything()).not.toMatch(/777,?123,?456/);
  await alice.say(-1);
  expect(everything()).toMatch(/777,?123,?456/);
});

test('a stray guess ends a oneshot, and a near-number does not', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start oneshot');
  expect((await alice.say('15.5')).text).toContain('whole number');
  expect((await alice.say(21)).text).toMatch(/outside 10–20.*\nScore: 0/);
  expect(await alice.say(15)).toBeUndefined();
});

test('too many digits are out of range and are not echoed', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start hard');
  expect((await alice.say('9'.repeat(2000))).text).toBe(
    '@alice That is outside 0–100, so it did not cost a guess · 5 guesses left',
  );
});

test('a second start shows the open round privately and changes nothing', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start hard');
  await alice.say(10);
  const answer = await alice.in(game.discord.addChannel(game.guild, { name: 'other' })).slash('/guess start easy');
  expect(answer).toMatchObject({ isPrivate: true, text: expect.stringMatching(/#games.*\n11–100 · 4 guesses left/) });
  expect((await alice.slash('/guess status')).text).toContain('11–100 · 4 guesses left');
});

test.each([
  ['a negative number', (alice) => alice.say(-1)],
  ['the word', (alice) => alice.say('Quit!')],
  ['the command', (alice) => alice.slash('/guess quit')],
  ['the button', (alice, card) => alice.press(card, 'Quit')],
])('%s gives up', async (_, quit) => {
  const game = await startGame();
  const alice = game.player('alice');
  game.draws.push(42);
  const end = await quit(alice, await alice.slash('/guess start hard'));
  expect(end.text).toContain('The number was 42.\nScore: 0');
  expect(await alice.slash('/guess quit')).toMatchObject(note('no open'));
});

test('buttons and forms work for their owner and their round only, also after a restart', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const old = await alice.slash('/guess start hard');
  const oldForm = await alice.press(old, 'Guess');
  await alice.say(-1);
  const card = await alice.slash('/guess start hard');
  await bob.slash('/guess start hard');
  await game.restart();
  const notYours = note("someone else's");
  for (const label of ['Guess', 'Quit']) {
    expect(await alice.press(old, label)).toMatchObject(note('is over'));
    expect(await bob.press(card, label)).toMatchObject(notYours);
  }
  expect(await alice.submit(oldForm, 5)).toMatchObject(note('is over'));
  expect((await alice.submit(await alice.press(card, 'Guess'), 'five')).text).toContain('whole number');
  expect((await alice.press(card, 'Quit')).text).toContain('Score: 0');
});

describe('playing again', () => {
  test.each(['y', 'YES', 'Yes!', 'Again'])('%j starts the same rules', async (yes) => {
    const game = await startGame();
    const alice = game.player('alice');
    await game.win(alice, 'custom max:50');
    expect((await alice.say(yes)).text).toMatch(/^@alice .*\n.*1–50 · 25 guesses left/);
  });

  test.each(['n', 'No'])('%j ends the offer without a reply', async (other) => {
    const game = await startGame();
    const alice = game.player('alice');
    await game.win(alice, 'easy');
    expect([await alice.say(other), await alice.say('y')]).toEqual([undefined, undefined]);
    await game.win(alice, 'easy');
    expect((await alice.say('y')).text).toContain('10 guesses left');
  });

  test.each(['good game', '7'])('after %j, "yes" is ignored but "y" starts a round', async (chat) => {
    const game = await startGame();
    const alice = game.player('alice');
    expect((await game.win(alice, 'easy')).text).toContain('Type y within a minute to play again');
    expect([await alice.say(chat), await alice.say('yes')]).toEqual([undefined, undefined]);
    expect((await alice.say('Y')).text).toContain('10 guesses left');
  });

  test('the offer is valid only in its channel, for a minute', async () => {
    const game = await startGame();
    const alice = game.player('alice');
    await game.win(alice, 'easy');
    expect(await alice.in(game.discord.addChannel(game.guild)).say('y')).toBeUndefined();
    await game.skip(59 * SECOND);
    expect((await alice.say('y')).text).toContain('10 guesses left');
    await alice.say(-1);
    game.now += MINUTE;
    expect(await alice.say('y')).toBeUndefined();
  });

  test('the button starts a round for whoever presses it', async () => {
    const game = await startGame();
    const end = await game.win(game.player('alice'), 'custom max:50');
    expect((await game.player('bob').press(end, 'Play again')).text).toMatch(/^@bob .*\n.*1–50/);
  });
});

test('a round ends silently ten minutes after its last guess, even a free one', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  await game.skip(9 * MINUTE);
  await alice.say(10);
  await game.skip(9 * MINUTE);
  expect((await alice.say(10)).text).toContain('did not cost a guess');
  await game.skip(9 * MINUTE);
  expect((await alice.slash('/guess number 10')).text).toContain('did not cost a guess');
  await game.skip(10 * MINUTE - SECOND);
  expect((await alice.slash('/guess status')).text).toContain('11–100');
  expect(await game.skip(SECOND)).toEqual([]);
  expect((await alice.say(20)).text).toBe(
    "@alice ⏰ Your round timed out. The number was 100.\n-# It scores 0, and you have used 1/10 of this week's rounds.",
  );
  expect(await alice.say(20)).toBeUndefined();
  expect((await alice.slash('/guess start hard')).text).toContain('5 guesses left');
});
