import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { withCommandMentions } from '../../src/text/command-mentions.ts';
import { en } from '../../src/text/en.ts';
import { LANGUAGES, textFor } from '../../src/text/index.ts';
import { MINUTE, startGame } from '../support/game.ts';

test.each([
  ['es-419', '5 es demasiado bajo · 6–1.000.000 · Quedan 499.999 intentos', 'Queda 1 intento', '¡Sí!'],
  ['pt-BR', '5 é baixo demais · 6–1.000.000 · Restam 499.999 palpites', 'Resta 1 palpite', 'SIM'],
  ['zh-CN', '5 太小了 · 6–1,000,000 · 还剩 499,999 次', '还剩 1 次', '好的。'],
  ['fr', '5 is too low · 6–1,000,000 · 499,999 guesses left', '1 guess left', 'yes'],
])('a server in %s plays in its language, with its plurals, numbers and yes', async (locale, miss, oneLeft, yes) => {
  const game = await startGame({ locale });
  const alice = game.player('alice');
  await alice.slash('/guess start custom max:1000000');
  expect((await alice.say(5)).brief).toContain(miss);
  await alice.say(-1);
  await game.win(alice, 'oneshot');
  expect((await alice.say(yes)).text).toContain(`${oneLeft}\n`);
});

test.each(LANGUAGES)('the longest messages in $name are within Discord’s limits', async (text) => {
  const game = await startGame({ locale: text.locales[0] });
  game.discord.deny(game.channel, PermissionFlagsBits.EmbedLinks);
  const alice = game.player('alice', { isManager: true });
  const card = await alice.slash('/guess start custom max:1000000000');
  for (let guess = 0; guess < 40; guess++) await alice.slash(`/guess number ${900_000_000 + guess}`);
  expect((await alice.press(card, text.buttons.guess)).modal.title).toBe(text.card.modalTitle);
  expect((await alice.press(await alice.say(-1), text.buttons.recap)).text).toContain(text.recap.legend);
  expect((await alice.slash('/guess help')).text).toContain(text.help.title);
  expect((await alice.slash('/guess-admin settings')).text).toContain(text.name);
});

test('an admin’s choice outranks the locale, also in announcements, until it is undone', async () => {
  const game = await startGame({ locale: 'pt-BR' });
  const admin = game.player('admin', { isManager: true });
  expect((await admin.slash('/guess-admin language es-ES')).text).toContain('Idioma: Español');
  await admin.slash('/guess race');
  await game.restart();
  expect((await game.skip(10 * MINUTE))[0].text).toContain('La carrera terminó');
  expect((await admin.slash('/guess-admin language auto')).text).toContain('Salvo');
});

test('descriptions are registered in every language, and names stay English', async () => {
  const game = await startGame();
  const nodes = (list) => list.flatMap((node) => [node, ...nodes(node.options ?? [])]);
  for (const node of nodes(game.discord.world.commands)) {
    expect(node.name_localizations).toBeUndefined();
    for (const locale of ['es-ES', 'es-419', 'pt-BR', 'zh-CN']) {
      expect(Object.values(textFor(locale).commands)).toContain(node.description_localizations[locale]);
    }
  }
});

// The compiler finds a missing sentence, but not a dropped argument or a mistyped command.
test.each(LANGUAGES.slice(1))('$name keeps every argument and command of the English', (text) => {
  const commandsIn = (sentence) => sentence.match(/\/(guess(-[a-z]+)?( [a-z-]+)?|highscores|stats)\b/g)?.sort();
  const compare = (theirs, ours, path) => {
    if (typeof ours === 'function') expect(theirs.length, path).toBe(ours.length);
    else if (typeof ours === 'string') expect(commandsIn(theirs), path).toEqual(commandsIn(ours));
    else if (!Array.isArray(ours)) for (const key in ours) compare(theirs[key], ours[key], `${path}.${key}`);
  };
  compare(text, en, text.name);
});

test('a private answer follows the member, until an admin chooses a language', async () => {
  const game = await startGame();
  const ana = game.player('ana', { locale: 'es-419', isManager: true });
  const card = await ana.slash('/guess start easy');
  expect(card.text).toContain('10 guesses left');
  expect((await ana.slash('/guess status')).text).toContain('Quedan 10 intentos');
  expect((await ana.press(card, 'Guess')).modal.title).toBe('Prueba un número');
  expect((await ana.slash('/guess-admin settings')).text).toContain('Idioma: English');
  expect((await ana.say(500)).text).toContain('10 guesses left');
  await ana.slash('/guess-admin language en-US');
  expect((await ana.slash('/guess status')).text).toContain('10 guesses left');
});

test('linking commands leaves the booleans and numbers of a language as they are', () => {
  const text = { help: 'See `/guess help`.', isRightToLeft: false, widths: [3], count: (n) => n };
  const linked = withCommandMentions(text, new Map([['guess help', '7']]));
  expect(linked).toMatchObject({ help: 'See </guess help:7>.', isRightToLeft: false, widths: [3] });
  expect(linked.count(2)).toBe(2);
});
