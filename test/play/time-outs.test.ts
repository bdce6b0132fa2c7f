import { describe, expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, HOUR, MINUTE, startGame, winDaily } from '../support/game.ts';

describe('a round that timed out', () => {
  async function timedOut() {
    const game = await startGame();
    const alice = game.player('alice');
    game.draws.push(42);
    const card = await alice.slash('/guess start easy');
    expect(await game.skip(10 * MINUTE)).toEqual([]);
    return { game, alice, card };
  }

  test('is reported when its player next types a number in its channel, also after a restart', async () => {
    const { game, alice } = await timedOut();
    await game.restart();
    expect(await alice.in(game.discord.addChannel(game.guild)).say(5)).toBeUndefined();
    expect((await alice.say(5)).text).toContain('timed out. The number was 42');
    expect(await alice.say(5)).toBeUndefined();
  });

  test('leaves that number to a race, which it can win', async () => {
    const { game, alice } = await timedOut();
    await game.player('bob').slash('/guess race');
    expect((await alice.say(1000)).text).toContain('wins the race');
    expect(await alice.say(1000)).toBeUndefined();
  });

  test("is reported before a giveaway's reminder", async () => {
    const { game, alice } = await timedOut();
    await game.player('host', { isModerator: true }).slash('/guess-mod giveaway Teapot');
    expect((await alice.say(5)).text).toContain('timed out');
    expect((await alice.say(5)).text).toContain('not entered');
  });

  test('is mentioned by status', async () => {
    const { alice } = await timedOut();
    expect(await alice.slash('/guess status')).toMatchObject(note('timed out. The number was 42'));
  });

  test('is not mentioned once another round has begun', async () => {
    const { game, alice } = await timedOut();
    await game.win(alice, 'hard');
    expect(await alice.say(5)).toBeUndefined();
    expect(await alice.slash('/guess number 5')).toMatchObject(note('no open round'));
  });

  test('is reported once in answer to the command', async () => {
    const { alice } = await timedOut();
    expect(await alice.slash('/guess number 5')).toMatchObject(note('timed out'));
    expect(await alice.slash('/guess number 5')).toMatchObject(note('no open round'));
  });

  test('is still reported by its buttons after ten minutes, when typed numbers get no answer', async () => {
    const { game, alice, card } = await timedOut();
    await game.passUnnoticed(10 * MINUTE);
    expect(await alice.say(5)).toBeUndefined();
    for (const label of ['Guess', 'Quit']) expect(await alice.press(card, label)).toMatchObject(note('was 42'));
    expect(await game.player('bob').press(card, 'Guess')).toMatchObject(note('is over'));
  });
});

describe('an idle daily', () => {
  async function pauseDaily() {
    const game = await startGame();
    const alice = game.player('alice', { isManager: true });
    await winDaily(alice);
    await game.skip(DAY);
    const card = await alice.slash('/guess daily');
    const [low, high] = /(\d+)–(\d+)/.exec(card.text).slice(1).map(Number);
    await alice.say(low);
    expect(await game.skip(HOUR)).toEqual([]);
    return { game, alice, card, low, high };
  }

  test('is reported once, blocks no other round, and resumes where it stopped, in any channel', async () => {
    const { game, alice, low, high } = await pauseDaily();
    expect(await alice.say(high)).toMatchObject({
      text: expect.stringContaining('daily is paused'),
      buttons: ['Continue my round'],
    });
    expect(await alice.say(high)).toBeUndefined();
    expect(await alice.slash('/guess status')).toMatchObject(note('daily is paused'));
    await alice.slash('/guess start easy');
    expect(await alice.slash('/guess daily')).toMatchObject(note('Finish this round'));
    await alice.say(100);
    await game.restart();
    const away = alice.in(game.discord.addChannel(game.guild));
    expect((await away.slash('/guess daily')).text).toContain(`${low + 1}–${high}`);
    expect((await away.say(high)).text).toMatch(/in 2 guesses.*\n.*Streak: 2/);
  });

  test('lets a race take a typed number, but is reported before a giveaway’s reminder', async () => {
    const { game, alice } = await pauseDaily();
    await game.player('bob').slash('/guess race');
    expect((await alice.say(1000)).text).toContain('wins the race');
    await game.player('host', { isModerator: true }).slash('/guess-mod giveaway Teapot');
    const answer = await alice.slash('/guess number 5');
    expect(answer.text).toContain('daily is paused');
    expect((await alice.say(5)).text).toContain('not entered');
    expect((await alice.press(answer, 'Continue my round')).text).toContain('is playing');
  });

  test('is not given up by /guess quit', async () => {
    const { alice } = await pauseDaily();
    expect(await alice.slash('/guess quit')).toMatchObject(note('daily is paused'));
    expect((await alice.slash('/guess daily')).text).toContain('is playing');
  });

  test('is resumed by its button', async () => {
    const { game, alice, card, high } = await pauseDaily();
    expect(await game.player('bob').press(card, 'Guess')).toMatchObject(note("someone else's"));
    expect((await alice.submit(await alice.press(card, 'Guess'), high)).text).toContain('Streak: 2');
  });

  test('is lost at midnight, which leaves another round alone', async () => {
    const { game, alice, card } = await pauseDaily();
    await game.skip(11 * HOUR - 1);
    await alice.slash('/guess start easy');
    expect(rowsOf(await alice.slash('/highscores daily'))).toHaveLength(1);
    expect(await game.skip(1)).toEqual([]);
    expect((await alice.slash('/stats')).text).toContain('Played: 2 · Won: 1');
    expect(await alice.press(card, 'Guess')).toMatchObject(note('timed out'));
    expect((await alice.say(100)).text).toContain('is correct');
    expect((await alice.slash('/guess status')).text).toContain('to keep your streak');
  });

  test('leaves the recap of a later round alone when it is lost', async () => {
    const { game, alice } = await pauseDaily();
    const end = await game.win(alice, 'easy', 2);
    await game.skip(DAY);
    expect((await alice.slash('/stats')).text).toContain('Played: 3');
    expect((await alice.press(end, 'Recap')).text).toContain('Recap: Easy');
  });

  test('is not lost early to a change of time zone', async () => {
    const { game, alice, high } = await pauseDaily();
    await alice.slash('/guess-admin timezone Asia/Tokyo');
    await game.skip(10 * HOUR);
    await alice.slash('/guess daily');
    expect((await alice.say(high)).text).toContain('Streak: 2');
  });
});

test("a round that timed out says which of the week's rounds it used", async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await game.win(alice, 'easy');
  const card = await alice.slash('/guess start easy');
  await alice.say(1);
  await game.skip(10 * MINUTE);
  for (const { text } of [await alice.say(5), await alice.press(card, 'Guess')]) expect(text).toContain('used 2/10');
});
