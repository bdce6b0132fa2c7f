import { describe, expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { MINUTE, startGame } from '../support/game.ts';

/** Every secret is the top of its range, and the challenger moves first. */
async function setUp() {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const lobby = game.discord.addChannel(game.guild, { name: 'lobby' });
  const duel = async () => {
    game.draws = [100, 100, 0];
    return bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  };
  return { game, alice, bob, lobby, duel, mod: game.player('mod', { isModerator: true }) };
}

describe("a oneshot's stray guess is free", () => {
  test.each([
    ['during a race', ({ bob }) => bob.slash('/guess race')],
    ['during a giveaway', ({ mod }) => mod.slash('/guess-mod giveaway Teapot')],
  ])('%s, for its host too', async (_, start) => {
    const table = await setUp();
    const { alice, mod } = table;
    await start(table);
    for (const player of [alice, mod]) await player.slash('/guess start oneshot');
    for (const player of [alice, mod]) expect((await player.say(500)).text).toContain('so it did not cost a guess');
    expect((await alice.say(20)).text).toContain('Score: 20');
  });
});

describe('quit', () => {
  test.each([
    ['an invitation received', ({ bob }) => bob.slash('/guess duel @alice'), 'press Decline'],
    [
      'a giveaway',
      async ({ alice, mod }) => alice.enter(await mod.slash('/guess-mod giveaway Teapot'), 1),
      'Just stop guessing',
    ],
    [
      'an idle daily',
      ({ alice, game }) => alice.slash('/guess daily').then(() => game.skip(10 * MINUTE)),
      'continue it with /guess daily',
    ],
  ])('ends nothing, and says what to do about %s', async (_, begin, advice) => {
    const table = await setUp();
    await begin(table);
    expect(await table.alice.slash('/guess quit')).toMatchObject(note(advice));
    expect((await table.alice.say('quit')).text).toContain(advice);
  });

  test('in a race ends no round elsewhere, and shows it', async () => {
    const { game, alice, lobby } = await setUp();
    await alice.in(lobby).slash('/guess start hard');
    await alice.slash('/guess race');
    expect((await alice.say('quit')).text).toContain('do you want to quit');
    const question = await alice.slash('/guess quit');
    expect(question).toMatchObject(note('playing Hard in #lobby'));
    expect((await game.during(() => alice.member.press(question.message, 'Quit')))[0].text).toContain('Score: 0');
    expect(await alice.slash('/guess quit')).toMatchObject(note('just stop guessing'));
  });

  test('ends no round while its player has a duel elsewhere, which is only named', async () => {
    const { alice, lobby, duel } = await setUp();
    await duel();
    await alice.in(lobby).slash('/guess start hard');
    const question = await alice.in(lobby).slash('/guess quit');
    expect(question.text).toContain('Duel · #games');
    expect(question.buttons).toEqual(['Guess: Hard', 'Quit: Hard']);
  });

  test('typed in a duel asks for confirmation with a button', async () => {
    const { alice, duel } = await setUp();
    await duel();
    const question = await alice.say('quit');
    expect(question.text).toContain('do you want to quit');
    expect((await alice.press(question, 'Quit')).text).toContain('@bob wins the duel');
  });

  test('typed withdraws an invitation, and is ignored outside the channels of one’s games', async () => {
    const { game, alice, bob, lobby } = await setUp();
    await bob.in(lobby).slash('/guess start hard');
    await alice.slash('/guess duel @bob');
    expect(await bob.in(game.discord.addChannel(game.guild)).say('quit')).toBeUndefined();
    expect((await alice.say('quit')).text).toContain('called off');
  });

  test.each([
    ['the command', (alice) => alice.slash('/guess quit')],
    ['the word', (alice) => alice.say('quit')],
    ['a negative number', (alice) => alice.say(-1)],
    ['the button', (alice, card) => alice.press(card, 'Quit')],
  ])('by %s asks before it gives up a daily', async (_, quit) => {
    const { alice, bob } = await setUp();
    const question = await quit(alice, await alice.slash('/guess daily'));
    expect(question.buttons).toEqual(['Confirm']);
    expect(await bob.press(question, 'Confirm')).toMatchObject(note("someone else's"));
    expect((await alice.slash('/guess status')).text).toContain('9 guesses left');
    expect((await alice.press(question, 'Confirm')).text).toContain('Score: 0');
    expect(await alice.press(question, 'Confirm')).toMatchObject(note('is over'));
  });
});

describe('what the bot advises is true:', () => {
  test.each(['/guess number 5', '/guess quit', '/guess status'])(
    '%s tells a member where their duel or invitation is',
    async (line) => {
      const { alice, bob, lobby } = await setUp();
      const invitation = await alice.slash('/guess duel @bob');
      const expectWhere = async () => {
        const { text, buttons } = await alice.in(lobby).slash(line);
        expect(text).toContain('Duel · #games');
        expect(text).not.toContain('no open round');
        expect(buttons).toEqual([]);
      };
      await expectWhere();
      await bob.press(invitation, 'Accept');
      await expectWhere();
    },
  );

  test('status names a race and a giveaway that a member has joined elsewhere', async () => {
    const { alice, mod, lobby } = await setUp();
    await alice.in(lobby).enter(await mod.in(lobby).slash('/guess-mod giveaway Teapot'), 1);
    await alice.slash('/guess race');
    await alice.say(1);
    expect((await alice.slash('/guess status')).text).toContain('Giveaway · #lobby');
    expect((await alice.in(lobby).slash('/guess status')).text).toContain('Race · #games');
  });

  test("an invitee's status lets them answer", async () => {
    const { alice, bob } = await setUp();
    await alice.slash('/guess duel @bob');
    const status = await bob.slash('/guess status');
    expect(status).toMatchObject({ ...note('Invited by @alice'), buttons: ['Accept', 'Decline'] });
    expect((await bob.press(status, 'Accept')).text).toContain('Turn: ');
  });

  test('a round begun during a duel does not ask for typed numbers', async () => {
    const { alice, duel } = await setUp();
    await duel();
    const { text } = await alice.slash('/guess start hard');
    expect(text).toContain('go to your duel');
    expect(text).not.toContain('Type a number');
    expect(text).not.toContain('negative number');
  });

  test('the hint for a number that is not whole gives the range', async () => {
    const { alice } = await setUp();
    await alice.slash('/guess start oneshot');
    expect((await alice.say('1.5')).text).toContain('one whole number in 10–20');
  });
});
