import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { MINUTE, SALT, startGame } from '../support/game.ts';

async function racing(secret = 700, options = {}) {
  const game = await startGame(options);
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  game.draws.push(secret);
  return { game, alice, bob, card: await alice.slash('/guess race') };
}

test('everyone narrows one range, in all three ways, and the first hit wins', async () => {
  const { game, alice, bob, card } = await racing();
  expect(card.text).toContain(createHash('sha256').update(`700:${SALT}`).digest('hex').slice(0, 16));
  expect((await alice.say(500)).text).toMatch(/^@alice ⬆️ 500 is too low · 501–1,000\n/);
  expect((await bob.slash('/guess number 750')).text).toContain('750 is too high · 501–749');
  expect((await alice.say(750)).text).toBe('@alice It cannot be that. The number is in 501–749');
  expect((await alice.say(-1)).text).toContain('is in 501–749');
  expect((await alice.say('1e3')).text).toContain('whole number');
  expect(await bob.say('close!')).toBeUndefined();
  await game.restart();
  const win = await bob.submit(await bob.press(card, 'Guess'), 700);
  expect(win.text).toBe(
    `@bob wins the race! 🏁 The number was 700.\n1 win · 🥇 #1 on the Race board\n-# Salt: ${SALT} · Use it to check the card's fingerprint, which proves that the secret never changed`,
  );
  expect(await alice.say(700)).toBeUndefined();
  expect(rowsOf(await alice.slash('/highscores'))).toEqual(['bob · 1']);
});

test('Play again starts the same race', async () => {
  const { game, alice, bob } = await racing();
  await alice.say(700);
  game.draws.push(7);
  await alice.slash('/guess race max:50');
  expect((await bob.press(await alice.say(7), 'Play again')).text).toMatch(/^@bob starts a race.*\n.*1–50/);
});

test('a race run alone does not count on the board', async () => {
  const { alice } = await racing();
  await alice.say(1);
  expect((await alice.say(700)).text).toContain('does not count on the board');
  expect(rowsOf(await alice.slash('/highscores mode:race'))).toEqual([]);
});

test('wrong moves get a private note', async () => {
  const { alice, bob, card } = await racing();
  expect(await bob.slash('/guess race max:10')).toMatchObject(note('already has a race'));
  expect(await bob.slash('/guess duel @alice')).toMatchObject(note('already has a race'));
  expect(await bob.slash('/guess quit')).toMatchObject(note('just stop guessing'));
  expect(await bob.slash('/guess status')).toMatchObject(note('1–1,000'));
  await alice.say(700);
  await alice.slash('/guess race');
  expect(await bob.press(card, 'Guess')).toMatchObject(note('is over'));
});

test('a member’s own round here takes their guesses first, and one elsewhere does not', async () => {
  const { game, alice, bob } = await racing();
  await alice.slash('/guess start easy');
  await bob.in(game.discord.addChannel(game.guild)).slash('/guess start easy');
  expect((await alice.say(50)).text).toContain('51–100');
  expect((await alice.slash('/guess number 60')).text).toContain('61–100');
  expect((await bob.say(50)).text).toContain('51–1,000');
  expect((await bob.slash('/guess number 60')).text).toContain('61–1,000');
  expect((await bob.slash('/guess status')).text).toContain('10 guesses left');
});

test('with 25 members rushing, answers merge, the last range is true, and one wins', async () => {
  const { game, alice } = await racing(700, { rateLimits: true });
  const racers = Array.from({ length: 25 }, (_, index) => game.player(`p${index}`).member);
  const misses = await game.during(() => racers.map((racer, index) => racer.type(String(100 + index))));
  expect(misses.length).toBeLessThan(4);
  expect(
    misses
      .at(-1)
      .text.match(/\d+–1,000/g)
      .at(-1),
  ).toBe('125–1,000');
  const hits = await game.during(() => racers.map((racer) => racer.type('700')));
  expect(hits.flatMap(({ text }) => text.match(/@\w+ wins the race/g))).toEqual(['@p0 wins the race']);
  expect(rowsOf(await alice.slash('/highscores mode:race'))).toEqual(['p0 · 1']);
});

test('when a command’s answer overtakes a typed one, the true range is said again', async () => {
  const { game, alice, bob } = await racing();
  game.discord.fault = async () => {
    game.discord.fault = undefined;
    bob.member.slash('/guess number 200');
    await expect.poll(() => game.shown.at(-1).text).toContain('201–');
  };
  const answers = await game.during(() => alice.member.type('100'));
  expect(answers.map(({ text }) => /\d+–1,000/.exec(text)[0])).toEqual(['201–1,000', '101–1,000', '201–1,000']);
});

test('an idle race is announced once', async () => {
  const { game, alice } = await racing();
  await game.skip(9 * MINUTE);
  await alice.say(5);
  expect(await game.skip(9 * MINUTE)).toEqual([]);
  expect((await game.skip(MINUTE))[0].text).toContain(
    'The race is over, because nobody was guessing. The number was 700.',
  );
  expect(await game.skip(MINUTE)).toEqual([]);
  expect(await alice.slash('/guess race')).toMatchObject({ isPrivate: false });
});

test('overtaken guesses that wait together get no line each, and the message ends with the range', async () => {
  const { game, alice } = await racing();
  const late = Array.from({ length: 30 }, (_, index) => game.player(`p${index}`).member);
  const [, merged, ...rest] = await game.behindAPost(
    () => alice.member.type('500'),
    () => [...late.map((racer) => racer.type('400')), alice.member.type('600'), late[0].type('550')],
  );
  expect([merged.text, rest]).toEqual([expect.stringMatching(/^@alice .*601–1,000\n.*\n-# Race · 601–1,000$/), []]);
});

test('a hit that arrives behind many newer guesses still wins', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await alice.slash('/guess race');
  const id = game.discord.world.nextId();
  for (let guess = 1; guess <= 20; guess++) await bob.say(guess);
  expect((await alice.say(1000, { id })).text).toContain('@alice wins the race');
});

test('a member starts five races in any ten minutes, and a refused start does not count', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const nextAt = (game.now + 10 * MINUTE) / 1000;
  let result;
  for (let race = 0; race < 5; race++) {
    await (result ? alice.press(result, 'Play again') : alice.slash('/guess race'));
    expect(await alice.slash('/guess race')).toMatchObject(note('already has a race'));
    result = await alice.say(1000);
    await game.skip(MINUTE);
  }
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  await bob.slash('/guess start hard');
  expect(await alice.press(result, 'Play again')).toMatchObject(note(`<t:${nextAt}:R>`));
  expect((await bob.say(50)).text).toContain('4 guesses left');
  expect((await alice.in(game.discord.addChannel(game.discord.addGuild())).slash('/guess race')).isPrivate).toBe(false);
  await game.skip(5 * MINUTE);
  expect((await alice.slash('/guess race')).isPrivate).toBe(false);
});

test('races that are started at once in many channels share that limit', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  const channels = Array.from({ length: 8 }, () => game.discord.addChannel(game.guild));
  const replies = await game.during(() => channels.map((channel) => alice.in(channel).member.slash('/guess race')));
  expect(replies.filter(({ isPrivate }) => !isPrivate)).toHaveLength(5);
});
