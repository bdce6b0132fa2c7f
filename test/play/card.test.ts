import { expect, test } from 'vitest';
import { componentsOn } from '../../src/fake-discord/member.ts';
import { note } from '../support/discord.ts';
import { failNext, isCallback } from '../support/faults.ts';
import { startGame } from '../support/game.ts';

const menuOn = ({ message }) => componentsOn(message).flatMap(({ options = [] }) => options.map(({ value }) => value));
const byForm = async (player, card, guess) => player.submit(await player.press(card, 'Guess'), guess);

async function playing(mode = 'easy', secret = 9) {
  const game = await startGame();
  const alice = game.player('alice');
  game.draws.push(secret);
  return { game, alice, card: await alice.slash(`/guess start ${mode}`) };
}

test('a round by button and menu leaves one message, which keeps its fingerprint', async () => {
  const { game, alice, card } = await playing();
  const [fingerprint] = /Fingerprint: \w+/.exec(card.text);
  await byForm(alice, card, 50);
  const second = await byForm(alice, card, 26);
  expect(second.brief).toMatch(/^@alice ⬇️ 26 is too high · 0–25 · 8 guesses left\n.*Easy\n50.⬇️\n/);
  expect(menuOn(second)).toEqual([]);
  const third = await byForm(alice, second, 25);
  expect(menuOn(third)).toHaveLength(25);
  const end = await alice.pick(third, '9');
  expect(end.text).toMatch(/🎉 9 is correct.*\nScore: 25[\s\S]*\n50.⬇️ .26.⬇️ .25.⬇️\n/);
  expect([end.buttons, menuOn(end)]).toEqual([['Play again', 'Recap', 'Daily'], []]);
  for (const { text } of [second, end]) expect(text).toContain(fingerprint);
  expect(await game.skip(0)).toEqual([]);
  expect(game.shown.filter(({ message, isEdit }) => message && !isEdit)).toEqual([card]);
});

test('a small range has its menu from the start, also on a card that "y" brought, and only for its player', async () => {
  const { game, alice, card } = await playing('oneshot', 15);
  expect(await game.player('bob').pick(card, '15')).toMatchObject(note("someone else's"));
  expect(await alice.pick(card, '12')).toMatchObject({ isEdit: true, text: expect.stringContaining('3 higher') });
  expect(await alice.pick(await alice.say('y'), '20')).toMatchObject({ isEdit: true });
});

test('Quit ends the round on its card', async () => {
  const { alice, card } = await playing();
  expect(await alice.press(card, 'Quit')).toMatchObject({ isEdit: true, text: expect.stringContaining('Score: 0') });
});

test.each(['50', 'many'])('a mistake of %j in the form posts no second card', async (mistake) => {
  const game = await startGame();
  const alice = game.player('alice');
  const card = await alice.slash('/guess start easy');
  await byForm(alice, card, 50);
  expect(await byForm(alice, card, mistake)).toMatchObject({
    isPrivate: true,
    buttons: [],
    text: expect.stringContaining('51–100'),
  });
});

test('a private message, and one to several members, are left as they are', async () => {
  const { game, alice } = await playing();
  const miss = await byForm(alice, await alice.slash('/guess status'), 50);
  expect(miss).toMatchObject({ isPrivate: false, buttons: ['Guess'] });
  expect(miss.isEdit).toBeUndefined();

  const others = [game.player('bob'), game.player('carol')];
  for (const player of others) await game.win(player, 'easy');
  const [, shared] = await game.behindAPost(
    () => alice.member.type('40'),
    () => others.map(({ member }) => member.type('y')),
  );
  expect((await byForm(others[0], shared, 50)).isEdit).toBeUndefined();
});

test('a result whose card could not be changed is posted', async () => {
  const { game, alice, card } = await playing();
  failNext(game, 4, isCallback, { status: 502 });
  expect((await alice.press(card, 'Quit')).text).toMatch(/^@alice 🏳️ You gave up/);
});

test('from another channel the answer is private, and the result is also shown in the round’s own', async () => {
  const { game, alice } = await playing();
  const away = alice.in(game.discord.addChannel(game.guild));
  const answer = await away.enter(await away.slash('/guess status'), 50);
  expect(answer).toMatchObject(note('too high'));
  const form = await away.press(answer, 'Guess');
  const [own, shown] = await game.during(() => away.member.submit(form, '9'));
  expect(own).toMatchObject(note('Score: 50'));
  expect(own.text).not.toContain('Type y');
  expect([shown.channel.id, shown.isPrivate, shown.text]).toEqual([
    game.channel.id,
    false,
    expect.stringContaining('Score: 50'),
  ]);
  expect((await alice.say('y')).text).toContain('10 guesses left');
});

test('with embeds turned off, a card still shows the range, the guesses left, the verdict and the result', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const card = await alice.slash('/guess start hard');
  expect(card.message.content).toContain('**0–100** · 5 guesses left');
  const { message } = await alice.enter(card, 50);
  expect(message.content).toMatch(/too low.*51–100.*4 guesses left/s);
  expect(JSON.stringify(message.embeds)).not.toMatch(/too low|–|left/);
  expect((await alice.press(card, 'Quit')).message.content).toContain('Score: **0**');
  const duel = await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  expect(duel.message.content).toMatch(/1–100.*Turn: /s);
  await bob.slash('/guess quit');
  expect((await alice.slash('/guess race')).message.content).toContain('1–1,000');
  expect((await alice.slash('/guess help')).message.embeds).toEqual([]);
});
