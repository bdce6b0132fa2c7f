import { describe, expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { MINUTE, SECOND, startGame } from '../support/game.ts';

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

describe('a round in the same channel as a race', () => {
  test('numbers go to the game last started or pressed, and each miss names it', async () => {
    const { game, alice } = await setUp();
    const daily = await alice.slash('/guess daily');
    const race = await alice.slash('/guess race');
    await game.restart();
    expect((await alice.say(400)).text).toMatch(/^@alice Race · ⬆️ 400 is too low · 401–1,000\n/);
    await alice.submit(await alice.press(daily, 'Guess'), 410);
    expect((await alice.say(420)).text).toMatch(/^@alice Daily · ⬆️ 420 .*\n.*7 guesses left$/);
    await alice.submit(await alice.press(race, 'Guess'), 500);
    expect((await alice.slash('/guess number 600')).text).toContain('Race · ⬆️ 600');
  });

  test('a race in another channel does not take a racer out of this one', async () => {
    const { alice, lobby } = await setUp();
    await alice.slash('/guess start hard');
    await alice.slash('/guess race');
    await alice.in(lobby).slash('/guess race');
    expect((await alice.say(50)).text).toContain('Race · ');
  });

  test("a round that was started after another member's race takes the guesses, and a negative one is out of range", async () => {
    const { alice, bob } = await setUp();
    await bob.slash('/guess race');
    await alice.slash('/guess start hard');
    expect((await alice.say(-5)).text).toContain(
      'Hard · That is outside 0–100, so it did not cost a guess · 5 guesses left',
    );
    expect((await bob.say(5)).text).toMatch(/^@bob ⬆️ 5/);
  });

  test("a racer's numbers keep going to the standing race when the next one starts", async () => {
    const { game, alice, bob } = await setUp();
    await alice.slash('/guess start hard');
    await game.player('admin', { isManager: true }).slash('/guess-admin standing-race #games true');
    await game.skip(0);
    const first = game.shown.at(-1);
    await alice.submit(await alice.press(first, 'Guess'), 1);
    expect((await bob.say(1000)).text).toContain('The next race starts');
    expect(await bob.press(first, 'Guess')).toMatchObject({ buttons: [], ...note('The next race starts') });
    expect((await alice.say(50)).text).toContain('is over');
    await game.skip(5 * SECOND);
    expect((await alice.say(50)).text).toContain('Race · ⬆️ 50');
    expect(await bob.press(first, 'Guess')).toMatchObject({ buttons: ['Guess'], ...note('is over.\nRace · 51–1,000') });
  });

  test('racing does not keep a round from timing out', async () => {
    const { game, alice } = await setUp();
    const card = await alice.slash('/guess start hard');
    await alice.slash('/guess race');
    await game.skip(9 * MINUTE);
    await alice.say(1);
    await game.skip(MINUTE);
    expect(await alice.press(card, 'Guess')).toMatchObject(note('timed out'));
  });
});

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

  test('from another channel, though its card warns of it', async () => {
    const { alice, lobby } = await setUp();
    expect((await alice.slash('/guess start oneshot')).text).toContain('outside that range');
    expect(await alice.in(lobby).slash('/guess number 500')).toMatchObject(note('so it did not cost a guess'));
  });
});

describe('just after a match', () => {
  test("a duellist's numbers are free for ten seconds", async () => {
    const { game, alice, bob, duel } = await setUp();
    await alice.slash('/guess start oneshot');
    await duel();
    await bob.slash('/guess quit');
    await game.skip(10 * SECOND - 1);
    expect((await alice.say(15)).text).toMatch(/is over.*\nOneshot · 10–20 · 1 guess left/);
    expect((await alice.say(-1)).text).toContain('is over');
    expect(await alice.slash('/guess quit')).toMatchObject(note('do you want to quit'));
    await game.skip(1);
    expect((await alice.say(20)).text).toContain('Score: 20');
  });

  test("a racer's numbers are also free in a round elsewhere, but a bystander's are not", async () => {
    const { alice, bob, lobby, mod } = await setUp();
    const card = await alice.in(lobby).slash('/guess start hard');
    await alice.slash('/guess race');
    await mod.slash('/guess start hard');
    await bob.say(1000);
    expect(await alice.slash('/guess number 50')).toMatchObject(note('is over'));
    expect((await mod.say(50)).text).toContain('4 guesses left');
    expect((await alice.in(lobby).submit(await alice.in(lobby).press(card, 'Guess'), 50)).text).toContain(
      '4 guesses left',
    );
  });
});

describe('quit', () => {
  test('in a race ends no round elsewhere, and shows it', async () => {
    const { game, alice, lobby } = await setUp();
    await alice.in(lobby).slash('/guess start hard');
    await alice.slash('/guess race');
    expect((await alice.say('quit')).text).toContain('do you want to quit');
    const question = await alice.slash('/guess quit');
    expect(question).toMatchObject(note('playing Hard in #lobby'));
    expect((await game.during(() => alice.member.press(question.message, 'Quit')))[0].text).toContain('Score: 0');
    expect(await alice.slash('/guess quit')).toMatchObject(note('do not need to quit'));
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

  test('typed withdraws an invitation, but is ignored from the invitee or outside a round’s channel', async () => {
    const { alice, bob, lobby } = await setUp();
    await bob.in(lobby).slash('/guess start hard');
    await alice.slash('/guess duel @bob');
    expect(await bob.say('quit')).toBeUndefined();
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
  });

  test('the hint for a number that is not whole gives the range', async () => {
    const { alice } = await setUp();
    await alice.slash('/guess start oneshot');
    expect((await alice.say('1.5')).text).toContain('one whole number in 10–20');
  });
});
