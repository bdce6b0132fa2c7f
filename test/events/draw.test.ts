import { describe, expect, test } from 'vitest';
import { note } from '../support/discord.ts';
import { DAY, GRACE, HOUR, startGame } from '../support/game.ts';

/** The secret is 500, and each entrant is one further from it than the one before. */
async function setUp(entrants = 'abcdef', prize = 'Teapot') {
  const game = await startGame();
  const host = game.player('host', { isManager: true });
  game.draws.push(500);
  const card = await host.slash(`/guess-mod giveaway prize:${prize}`);
  const members = [...entrants].map((name) => game.player(name));
  for (const [index, member] of members.entries()) await member.say(501 + index);
  const log = async () => (await host.slash('/guess-admin log')).text;
  return { game, host, card, members, log };
}

function leave(game, members) {
  for (const { user } of members) user.hasLeft = true;
  // The bot cannot know who has left without drawing these.
  game.discord.on('refused', (reason) => reason.includes('Unknown Member') && game.refusals.pop());
}

test('the result and the log name the winner and three runners-up, less those who have left', async () => {
  const { game, members, log } = await setUp('abcdefghij');
  leave(game, [...members.slice(0, 4), members[5]]);
  const [{ text, message }] = await game.skip(HOUR + GRACE);
  expect(text).toMatch(/^@e wins.*Hosted by @host · Entrants: 10\nRunners-up: @g, @h, @i\n/s);
  expect(message.allowed_mentions.users).toEqual([members[4].user.id]);
  expect(await log()).toContain('🎁 Teapot · Winner: @e · Runners-up: @g, @h, @i');
});

test('a hit has runners-up too, and counts its entrant once', async () => {
  const again = await setUp('ab');
  expect((await again.members[0].say(500)).text).toContain('Entrants: 2\nRunners-up: @b\n');
  const { game } = await setUp('ab');
  expect((await game.player('c').say(500)).text).toContain('Entrants: 3\nRunners-up: @a, @b\n');
});

test('if all have left it is called off', async () => {
  const { game, members, log } = await setUp('ab');
  leave(game, members);
  expect((await game.skip(HOUR + GRACE))[0].text).toContain('have left the server');
  expect(await log()).toContain('Teapot · All who entered');
});

test('where Discord does not say who has left, the closest wins after a minute, and other games go on', async () => {
  const { game, members } = await setUp('ab');
  leave(game, [members[0]]);
  game.discord.fault = ({ path }) => path.endsWith(members[1].user.id) && { status: 502 };
  expect(await game.skip(HOUR + GRACE)).toEqual([]);
  expect((await members[1].slash('/guess start easy')).text).toContain('10 guesses left');
  expect(await game.skip(59_000)).toEqual([]);
  expect((await game.skip(1000))[0].text).toMatch(/^@b wins/);
});

test('status shows the prize to all, the entrants to the host, and lost guesses to whoever lost them', async () => {
  const {
    game,
    host,
    members: [a, b],
  } = await setUp('abc');
  await a.say(1);
  await host.slash('/guess-mod block @a');
  await b.press(await b.slash('/guess forget'), 'Confirm');
  expect((await host.slash('/guess status')).text).toContain('Entrants: 1 ');
  expect((await game.player('d').slash('/guess status')).text).toMatch(
    /^(?!.*(Entrants|withdrawn)).*ends <t:.*Prize: Teapot/s,
  );
  expect(await a.slash('/guess status')).toMatchObject(note('guesses were withdrawn'));
  await b.say(2);
  expect(await b.slash('/guess status')).toMatchObject(note('guesses were withdrawn'));
  expect((await host.slash('/guess status')).text).toContain('Entrants: 2 ');
});

test('the status of a member of many giveaways with long prizes fits a message', async () => {
  const { game, host } = await setUp('', '*'.repeat(200));
  for (let more = 0; more < 12; more++) {
    await host.in(game.discord.addChannel(game.guild)).slash(`/guess-mod giveaway prize:${'*'.repeat(200)}`);
  }
  expect((await host.slash('/guess status')).text).toContain('Entrants: 0');
});

describe('with entrants, stop', () => {
  test('asks first, and lets the host alone draw it', async () => {
    const { game, host, members, log } = await setUp('ab');
    const mod = game.player('mod', { isModerator: true });
    expect((await mod.slash('/guess-mod stop')).buttons).toEqual(['Call it off']);
    const question = await host.slash('/guess-mod stop');
    expect(await mod.press(question, 'Draw now')).toMatchObject({ text: expect.stringContaining('Only its host') });
    expect((await members[1].say(499)).text).toContain('1 guess left');
    await host.press(question, 'Draw now');
    expect((await game.skip(2000))[0].text).toMatch(/^@a wins/);
    expect(await log()).toContain('@host · stop #games Draw now');
  });

  test('has buttons that leave the next giveaway alone', async () => {
    const { game, host, log } = await setUp('a');
    const question = await host.slash('/guess-mod stop');
    await game.skip(DAY);
    await host.slash('/guess-mod giveaway prize:Mug');
    expect((await host.press(question, 'Call it off')).text).toContain('is over');
    await game.during(() => host.member.slash('/guess-mod stop'));
    expect(await log()).toContain('Mug · A moderator stopped');
  });

  test('cannot void one whose deadline has passed', async () => {
    const { game, host } = await setUp('a');
    const question = await host.slash('/guess-mod stop');
    game.now += HOUR;
    game.running.bot.upkeep.stop();
    expect(await host.slash('/guess-mod stop')).toMatchObject(note('being drawn'));
    expect((await host.press(question, 'Call it off')).text).toContain('being drawn');
  });
});

test.each([
  [334, '', true],
  [333, '', false],
  [500_000, 'max:1000000', false],
])(
  'in a server of %i, the host of a giveaway with "%s" is warned in private: %s',
  async (memberCount, options, isWarned) => {
    const game = await startGame();
    await game.restart(() => Object.assign(game.guild, { memberCount }));
    const { member } = game.player('host', { isModerator: true });
    const [, ...more] = await game.during(() => member.slash(`/guess-mod giveaway prize:Tea ${options}`));
    expect(more).toMatchObject(isWarned ? [note('may end early')] : []);
  },
);

test("it is held outside the allowed channels, and a server's emoji and channels show in its prize", async () => {
  const game = await startGame();
  const host = game.player('host', { isManager: true });
  const play = game.discord.addChannel(game.guild, { name: 'play' });
  await host.slash('/guess-admin channel #play true');
  const whole = `<a:gold_coin:1200000000000000001> in <#${play.id}>`;
  expect((await host.slash(`/guess-mod giveaway prize:${whole} <:cut_`)).raw).toContain(`${whole} \\<\\:cut\\_`);
  expect((await game.player('alice').say(1)).text).toContain('not it');
});
