import { createHash } from 'node:crypto';
import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { failNext, isFollowUp } from '../support/faults.ts';
import { DAY, MINUTE, SALT, SECOND, startGame } from '../support/game.ts';
import { dump } from '../support/stores.ts';

/** Alice, the challenger, hunts 42 and is drawn to go first. Bob hunts 77. */
async function invited() {
  const game = await startGame();
  const [alice, bob, carol] = ['alice', 'bob', 'carol'].map((name) => game.player(name));
  const invite = () => {
    game.draws = [42, 77, 0];
    return alice.slash('/guess duel @bob');
  };
  return { game, alice, bob, carol, invite, invitation: await invite() };
}

test('an invitation pings the opponent, who alone can answer it', async () => {
  const { alice, bob, carol, invitation } = await invited();
  expect(invitation.message.allowed_mentions).toEqual({ parse: [], users: [bob.user.id] });
  for (const player of [alice, carol]) expect(await player.press(invitation, 'Accept')).toMatchObject(note('invited'));
  expect(await carol.press(invitation, 'Decline')).toMatchObject(note('invited'));
  expect(await alice.say(42)).toBeUndefined();
  expect((await bob.press(invitation, 'Decline')).text).toContain('declined');
  expect(await bob.press(invitation, 'Accept')).toMatchObject(note('no longer open'));
});

test('nobody duels themselves or a bot, and a challenger can withdraw', async () => {
  const { alice, carol } = await invited();
  expect(await carol.slash('/guess duel @carol')).toMatchObject(note('yourself'));
  expect(await carol.slash('/guess duel @guessbot')).toMatchObject(note('cannot duel a bot'));
  expect(await carol.slash('/guess quit')).toMatchObject(note('no open round'));
  expect((await alice.slash('/guess quit')).text).toContain('called off');
});

test('an invitation expires after two minutes', async () => {
  const { game, bob, invitation } = await invited();
  expect(await game.skip(2 * MINUTE - 1)).toEqual([]);
  expect(await game.skip(1)).toMatchObject([{ text: 'The invitation to duel has expired.' }]);
  expect(await bob.press(invitation, 'Accept')).toMatchObject(note('no longer open'));
});

test('guesses alternate, every answer says whose turn it is, and the hit moves the ratings', async () => {
  const { game, alice, bob, carol, invitation } = await invited();
  const card = await bob.press(invitation, 'Accept');
  expect(card.text).toContain('Turn: @alice');
  expect((await bob.say(42)).text).toBe('@bob It is not your turn · 1–100 · Turn: @alice');
  expect(await carol.say(42)).toBeUndefined();
  expect(await carol.press(card, 'Quit')).toMatchObject(note("someone else's"));
  expect((await alice.say(-1)).text).toMatch(/is in 1–100.*Turn: @alice/);
  expect((await alice.say('4.2')).text).toMatch(/whole number.*Turn: @alice/);
  expect((await alice.say(50)).text).toBe(
    '@alice ⬇️ 50 is too high · 1–49\nTurn: @bob · 1–100\n1 ████████░░░░░░░░ 100 @alice\n1 ████████████████ 100 @bob',
  );
  await game.restart();
  expect((await bob.slash('/guess number 42')).text).toContain('too low · 43–100\nTurn: @alice · 1–49');
  const win = await alice.submit(await alice.press(card, 'Guess'), 42);
  expect(win.text).toMatch(
    /^@alice wins the duel.*\n.*was 42 for @alice, and 77 for @bob.*\nRatings: @alice 1,016 \(\+16\) · @bob 984 \(-16\)/,
  );
  expect(rowsOf(await carol.slash('/highscores'))).toEqual(['alice · 1,016', 'bob · 984']);
  expect(await carol.press(win, 'Rematch')).toMatchObject(note('Only the two players'));
  expect(card.text).toContain(createHash('sha256').update(`42:77:${SALT}`).digest('hex').slice(0, 16));
  const rematch = await alice.press(win, 'Rematch');
  game.draws = [1, 1, 0];
  expect((await bob.press(rematch, 'Accept')).text).toContain('Turn: @bob');
});

test('the first turn is drawn', async () => {
  const { game, bob, invitation } = await invited();
  game.draws = [1, 1, 1];
  expect((await bob.press(invitation, 'Accept')).text).toContain('Turn: @bob');
});

test('a player forfeits after a minute without a guess, and free guesses do not extend it', async () => {
  const { game, alice, bob, invitation } = await invited();
  await bob.press(invitation, 'Accept');
  await game.skip(50 * SECOND);
  await alice.say(50);
  expect(await game.skip(50 * SECOND)).toEqual([]);
  await bob.say(101);
  const announced = await game.skip(10 * SECOND);
  expect(announced).toMatchObject([
    { text: expect.stringContaining('@alice wins the duel, because @bob ran out of time') },
  ]);
  expect(rowsOf(await bob.slash('/highscores'))).toEqual(['alice · 1,016', 'bob · 984']);
});

test('quitting forfeits, and only a pair’s first three duels of a day are rated', async () => {
  const { game, alice, bob, carol, invite, invitation } = await invited();
  const forfeit = async (pending, loser) => (await loser.press(await bob.press(pending, 'Accept'), 'Quit')).text;
  expect(await forfeit(invitation, bob)).toMatch(/@alice wins the duel, because @bob gave up.*\n.*\n.*1,016/);
  expect(await forfeit(await invite(), bob)).toContain('1,031');
  expect(await forfeit(await invite(), alice)).toContain('@bob 988 (+19)');
  expect(await forfeit(await invite(), bob)).toContain('unrated');
  game.draws = [];
  expect(await forfeit(await carol.slash('/guess duel @bob'), carol)).toContain('Ratings');
  await game.skip(DAY);
  expect(await forfeit(await invite(), bob)).toContain('Ratings');
});

test('an old Accept button does not accept a new duel', async () => {
  const { game, alice, bob, invite, invitation } = await invited();
  await alice.slash('/guess quit');
  await game.skip(5 * MINUTE);
  await invite();
  expect(await bob.press(invitation, 'Accept')).toMatchObject(note('no longer open'));
});

test('a duel whose time has run out takes no move, even before the tick ends it', async () => {
  const { game, alice, bob, invitation } = await invited();
  await bob.press(invitation, 'Accept');
  await game.passUnnoticed(MINUTE);
  expect(await alice.say(42)).toBeUndefined();
  game.running.bot.scheduler.start();
  expect((await game.skip(0))[0].text).toContain('@alice ran out of time');
});

test('with a duel and a round open, a guess goes to the duel, status shows both, and quit asks which', async () => {
  const { alice, bob, invitation } = await invited();
  await bob.press(invitation, 'Accept');
  await alice.slash('/guess start easy');
  expect((await alice.say(50)).text).toContain('1–49\nTurn: @bob');
  expect((await alice.slash('/guess status')).text).toMatch(
    /Duel · @alice 1–49 · @bob 1–100.*\n.*Easy.*\n0–100 · 10 guesses left/,
  );
  const question = await alice.slash('/guess quit');
  expect(question).toMatchObject(note('do you want to quit'));
  expect((await alice.say('quit')).text).toContain('do you want to quit');
  expect((await alice.press(question, 'Quit: Easy')).text).toContain('Score: 0');
  expect((await alice.slash('/guess quit')).text).toContain('@bob wins the duel');
});

test('many duels in a day do not enlarge a record, and their counts are deleted after a week', async () => {
  const { game, alice, bob, invitation } = await invited();
  const stored = async () => Object.entries(await dump(`sqlite://${game.file}`));
  await alice.press(await bob.press(invitation, 'Accept'), 'Quit');
  for (let index = 0; index < 20; index++) {
    const rival = game.player(`p${index}`);
    await rival.press(await rival.press(await alice.slash(`/guess duel @p${index}`), 'Accept'), 'Quit');
  }
  const others = (await stored()).filter(([key]) => !key.includes(':board:'));
  expect(Math.max(...others.map(([, record]) => JSON.stringify(record).length))).toBeLessThan(400);
  await game.skip(7 * 24 * 60 * MINUTE);
  expect((await stored()).filter(([key]) => key.includes('rivalry'))).toEqual([]);
});

test.each([
  ['declined', ({ bob, invitation }) => bob.press(invitation, 'Decline')],
  ['withdrawn', ({ alice }) => alice.slash('/guess quit')],
  ['left to lapse', ({ game }) => game.skip(2 * MINUTE)],
])('after an invitation is %s, its sender waits five minutes, in every channel', async (_, end) => {
  const duel = await invited();
  const { game, alice, bob } = duel;
  const away = alice.in(game.discord.addChannel(game.guild));
  expect(await away.slash('/guess duel @bob')).toMatchObject(note('invitation is still open'));
  await end(duel);
  await game.restart();
  expect((await bob.slash('/guess duel @alice')).isPrivate).toBe(false);
  await game.skip(5 * MINUTE - 1);
  expect(await away.slash('/guess duel @carol')).toMatchObject(note('did not lead to a duel'));
  await game.skip(1);
  expect((await away.slash('/guess duel @carol')).isPrivate).toBe(false);
});

test('a duel that is called off says whose secret was whose', async () => {
  const { game, bob, invitation } = await invited();
  await bob.press(invitation, 'Accept');
  const mod = game.player('mod', { isModerator: true });
  const [, ended] = await game.during(() => mod.member.slash('/guess-mod stop'));
  expect(ended.text).toContain('42 for the challenger, and 77 for the opponent');
});

test.each([
  ['Accept', 'accepts the challenge from @alice'],
  ['Decline', 'declined'],
])('%s removes the invitation’s buttons, and is announced in a new message', async (label, words) => {
  const { game, bob, invitation } = await invited();
  const [edit, posted] = await game.during(() => bob.member.press(invitation.message, label));
  expect(edit).toMatchObject({ isEdit: true, text: invitation.text, buttons: [] });
  expect(posted.text).toContain(words);
  expect(posted.isEdit).toBeUndefined();
});

test.each([
  ['as a rule', () => {}],
  ['if the follow-up fails', (game) => failNext(game, 1, isFollowUp, { status: 502 })],
  ['where the bot may not post', ({ discord, channel }) => discord.deny(channel, PermissionFlagsBits.SendMessages)],
])('the challenger is pinged when the duel begins, %s', async (_, prepare) => {
  const { game, alice, bob, invitation } = await invited();
  prepare(game);
  const card = await bob.press(invitation, 'Accept');
  expect(card.message.allowed_mentions).toEqual({ parse: [], users: [alice.user.id] });
  expect(card.buttons).toEqual(['Guess', 'Quit']);
});

test('a second Rematch begins the duel, with the loser first', async () => {
  const { alice, bob, invitation } = await invited();
  await bob.press(invitation, 'Accept');
  const end = await bob.slash('/guess quit');
  await alice.press(end, 'Rematch');
  expect((await bob.press(end, 'Rematch')).text).toContain('Turn: @bob');
});

test("to challenge one's challenger from another channel begins the duel where they asked", async () => {
  const { game, bob, carol } = await invited();
  expect(await carol.slash('/guess duel @alice')).toMatchObject(note('still open in this channel'));
  const away = bob.in(game.discord.addChannel(game.guild));
  const [reply, card] = await game.during(() => away.member.slash('/guess duel @alice'));
  expect(reply).toMatchObject({ ...note('Duel · #games'), buttons: [] });
  expect(card.channel).toBe(game.channel);
  expect(card.text).toContain('Turn: @alice');
});

test('a challenger whose invitee is blocked need not wait to invite another', async () => {
  const { game, alice } = await invited();
  await game.during(() => game.player('mod', { isModerator: true }).member.slash('/guess-mod block @bob'));
  expect((await alice.slash('/guess duel @carol')).text).toContain('challenges @carol');
});

test("a rematch of an older duel gives the first turn to the pair's latest loser", async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  const older = await bob.slash('/guess quit');
  await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  await alice.slash('/guess quit');
  await game.skip(3 * 24 * 60 * MINUTE);
  expect((await alice.press(await bob.press(older, 'Rematch'), 'Accept')).text).toContain('Turn: @alice');
});

test("deleting an invitation's channel does not spare its sender the wait", async () => {
  const game = await startGame();
  const [alice, room] = [game.player('alice'), game.discord.addChannel(game.guild)];
  game.player('bob');
  await alice.in(room).slash('/guess duel @bob');
  await game.during(() => game.discord.deleteChannel(room));
  expect((await alice.slash('/guess duel @bob')).isPrivate).toBe(true);
  await game.skip(5 * MINUTE);
  expect((await alice.slash('/guess duel @bob')).isPrivate).toBe(false);
});
