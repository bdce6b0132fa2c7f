import { PermissionFlagsBits as Can } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { en } from '../../src/text/en.ts';
import { logView } from '../../src/views/log.ts';
import { note, rowsOf } from '../support/discord.ts';
import { DAY, HOUR, startGame } from '../support/game.ts';
import { dump } from '../support/stores.ts';

async function setUp() {
  const game = await startGame();
  const [admin, mod] = [
    game.player('admin', { isManager: true, seesAllCommands: true }),
    game.player('mod', { isModerator: true }),
  ];
  /** Returns the lines of the log without their timestamps. */
  const log = async () =>
    [...(await admin.slash('/guess-admin log')).text.matchAll(/:f> · (.*)/g)].map(([, line]) => line);
  const stored = async () => JSON.stringify(await dump(`sqlite://${game.file}`));
  return { game, admin, mod, troll: game.player('troll'), bob: game.player('bob'), log, stored };
}

test('/guess-mod needs Timeout Members or Manage Server, and opens nothing of /guess-admin', async () => {
  const { game, admin, mod, bob } = await setUp();
  expect(() => bob.member.slash('/guess-mod stop')).toThrow('The commands are /guess, /highscores, /stats.');
  for (const { user } of [mod, bob]) user.seesAllCommands = true;
  const command = game.discord.world.commands.find(({ name }) => name === 'guess-mod');
  expect(command.default_member_permissions).toBe(String(Can.ModerateMembers));
  for (const line of ['stop', 'remove @troll', 'block @troll', 'unblock @troll']) {
    expect(await bob.slash(`/guess-mod ${line}`)).toMatchObject(note('Timeout Members'));
  }
  expect(await mod.slash('/guess-mod block @troll')).toMatchObject(note('@troll is blocked'));
  expect(await admin.slash('/guess-mod unblock @troll')).toMatchObject(note('can play again'));
  expect(await mod.slash('/guess-admin stop')).toMatchObject(note('Manage Server'));
});

test("stop calls off a member's invitation, wherever it is", async () => {
  const { game, mod, troll, bob } = await setUp();
  const invitation = await troll.slash('/guess duel @bob');
  const elsewhere = mod.in(game.discord.addChannel(game.guild));
  expect(await elsewhere.slash('/guess-mod stop @bob')).toMatchObject(note('no open round or invitation'));
  expect(await game.during(() => elsewhere.member.slash('/guess-mod stop @troll'))).toMatchObject([
    note("called off @troll's invitation"),
    { channel: game.channel, text: expect.stringContaining('A moderator stopped') },
  ]);
  expect(await bob.press(invitation, 'Accept')).toMatchObject(note('no longer open'));
});

test('blocking ends a round and a duel unscored, and a race no longer counts them', async () => {
  const { game, mod, troll, bob } = await setUp();
  const track = game.discord.addChannel(game.guild);
  await bob.in(track).slash('/guess race');
  await troll.in(track).say(1);
  await bob.press(await troll.slash('/guess duel @bob'), 'Accept');
  await troll.slash('/guess start easy');
  const [, posted] = await game.during(() => mod.member.slash('/guess-mod block @troll'));
  expect(posted.text).toContain('A moderator stopped');
  expect((await bob.in(track).say(1000)).text).toContain('does not count on the board');
  await game.skip(HOUR);
  expect((await troll.slash('/stats')).text).toMatch(/Played: 0.*No duel rating/s);
});

test('a blocked member makes no move, even after forget and a restart, but may look', async () => {
  const { game, mod, troll, bob } = await setUp();
  const end = await game.win(troll, 'easy');
  const card = await bob.slash('/guess race');
  const form = await troll.press(card, 'Guess');
  await mod.slash('/guess-mod block @troll');
  expect(rowsOf(await troll.slash('/highscores easy'))).toHaveLength(1);
  await troll.press(await troll.slash('/guess forget'), 'Confirm');
  await game.restart();

  for (const line of ['start hard', 'start custom 50', 'daily', 'race', 'duel @bob', 'number 5', 'quit', 'status']) {
    expect(await troll.slash(`/guess ${line}`), line).toMatchObject(note('blocked'));
  }
  for (const answer of [
    await troll.press(card, 'Guess'),
    await troll.press(end, 'Play again'),
    await troll.submit(form, 5),
  ]) {
    expect(answer).toMatchObject(note('blocked'));
  }
  expect([await troll.say(1000), await troll.say('y')]).toEqual([undefined, undefined]);
  expect(await bob.in(game.discord.addChannel(game.guild)).slash('/guess duel @troll')).toMatchObject(note('blocked'));
  expect((await troll.slash('/guess help')).text).toContain('How to play');

  await mod.slash('/guess-mod unblock @troll');
  expect((await troll.say(1000)).text).toContain('wins the race');
});

test('erase forgets a member once it is confirmed by a manager', async () => {
  const { game, admin, troll, stored } = await setUp();
  await game.win(troll, 'easy');
  const question = await admin.slash('/guess-admin erase @troll');
  expect(await troll.press(question, 'Confirm')).toMatchObject(note('Manage Server'));
  expect(await stored()).toContain('"troll"');
  expect((await admin.press(question, 'Confirm')).text).toContain("erased @troll's data");
  const keys = Object.entries(JSON.parse(await stored())).filter((entry) =>
    JSON.stringify(entry).includes(troll.user.id),
  );
  expect(keys.map(([key]) => key.split(':')[2])).toEqual(['log']);
  expect(await stored()).not.toContain('troll');
});

test('the log says who changed what, newest first, and leaves out what changed nothing', async () => {
  const { game, admin, mod, troll, log } = await setUp();
  expect(await admin.slash('/guess-admin log')).toMatchObject(note('Nothing has been changed'));
  await game.win(troll, 'easy');
  await troll.slash('/guess race');
  const twice = async (player, line) => {
    for (const _ of [1, 2]) await game.during(() => player.member.slash(line));
  };
  for (const line of ['stop', 'remove @troll', 'block @troll', 'unblock @troll'])
    await twice(mod, `/guess-mod ${line}`);
  for (const line of [
    'timezone UTC',
    'timezone Asia/Tokyo',
    'timezone Mars',
    'language en-US',
    'channel #games true',
    'settings',
    'export',
    'reset',
  ]) {
    await twice(admin, `/guess-admin ${line}`);
  }
  await admin.press(await admin.slash('/guess-admin reset easy'), 'Confirm');
  for (const _ of [1, 2]) await admin.press(await admin.slash('/guess-admin erase @troll'), 'Confirm');
  expect(await log()).toEqual([
    "@admin erased @troll's data",
    '@admin emptied the Easy boards',
    '@admin allowed games in #games',
    '@admin set the language to English',
    '@admin set the time zone to Asia/Tokyo',
    '@mod unblocked @troll',
    '@mod blocked @troll',
    '@mod removed @troll from every board',
    '@mod stopped a game in #games',
  ]);
});

test('the log keeps 25 entries, also without Embed Links, and each for 90 days', async () => {
  const { game, admin, mod, log, stored } = await setUp();
  game.discord.deny(game.channel, Can.EmbedLinks);
  for (let use = 0; use < 27; use++) await admin.slash(`/guess-admin channel #games ${use % 2 === 0}`);
  await game.skip(DAY);
  await mod.slash('/guess-mod block @troll');
  expect(await log()).toHaveLength(25);
  await game.skip(89 * DAY);
  expect(await stored()).not.toContain(admin.user.id);
  expect(await log()).toEqual(['@mod blocked @troll']);
  await game.skip(DAY);
  expect(await stored()).not.toContain(mod.user.id);
});

test('a stop that finds only a round that has run out is not logged', async () => {
  const { game, mod, troll, log } = await setUp();
  await troll.slash('/guess start easy');
  await game.passUnnoticed(HOUR);
  expect(await mod.slash('/guess-mod stop @troll')).toMatchObject(note('no open round'));
  expect(await log()).toEqual([]);
});

test('a block does not void a round that had already run out', async () => {
  const { game, mod, troll } = await setUp();
  await troll.slash('/guess start easy');
  await game.passUnnoticed(HOUR);
  await mod.slash('/guess-mod block @troll');
  expect((await mod.slash('/stats @troll')).text).toMatch(/Played: \D*1\b/);
});

describe('a paused daily', () => {
  async function pauseDaily() {
    const table = await setUp();
    await table.troll.slash('/guess daily');
    await table.game.skip(HOUR);
    expect(await table.stored()).toContain(':aside:');
    return table;
  }

  test('is deleted by forget', async () => {
    const { troll, stored } = await pauseDaily();
    await troll.press(await troll.slash('/guess forget'), 'Confirm');
    expect(await stored()).not.toContain(troll.user.id);
  });

  test('is deleted by a block', async () => {
    const { mod, stored } = await pauseDaily();
    await mod.slash('/guess-mod block @troll');
    expect(await stored()).not.toContain(':aside:');
  });

  test('still counts as played if the block comes after midnight, but before the tick', async () => {
    const { game, admin, mod } = await pauseDaily();
    await game.passUnnoticed(11 * HOUR);
    await mod.slash('/guess-mod block @troll');
    expect((await admin.slash('/stats @troll')).text).toMatch(/Played: \D*1\b/);
  });

  test('is ended by stop', async () => {
    const { mod, stored } = await pauseDaily();
    expect(await mod.slash('/guess-mod stop @troll')).toMatchObject(note("stopped @troll's round"));
    expect(await stored()).not.toContain(':aside:');
  });
});

test("forget removes a member's id from the invitation cooldown", async () => {
  const { troll, bob, stored } = await setUp();
  await bob.press(await troll.slash('/guess duel @bob'), 'Decline');
  expect(await stored()).toContain(`cooldown:${troll.user.id}`);
  await troll.press(await troll.slash('/guess forget'), 'Confirm');
  expect(await stored()).not.toContain(troll.user.id);
});

test('a race of three still counts once its second racer is blocked', async () => {
  const { mod, troll, bob, admin } = await setUp();
  await bob.slash('/guess race');
  for (const [index, racer] of [bob, troll, admin].entries()) await racer.say(index + 1);
  await mod.slash('/guess-mod block @troll');
  expect((await bob.say(1000)).text).toContain('1 win');
});

test("the log is in the reader's language", async () => {
  const { game, admin } = await setUp();
  await admin.press(await admin.slash('/guess-admin reset hell'), 'Confirm');
  for (const isOn of [true, false]) await admin.slash(`/guess-admin digest #games ${isOn}`);
  const { text } = await game.player('jefa', { isManager: true, locale: 'es-ES' }).slash('/guess-admin log');
  expect(text).toMatch(/desactivó el resumen diario\n.*activó el resumen diario en #games\n.*de Infierno/);
});

test.each(['stop', 'remove', 'block', 'unblock'])(
  'without Manage Server, nobody names themselves in %s',
  async (command) => {
    const { admin, mod, log } = await setUp();
    await admin.slash('/guess-mod block @mod');
    expect(await mod.slash(`/guess-mod ${command} @mod`)).toMatchObject(note('do that to yourself'));
    expect(await log()).toHaveLength(1);
    expect((await admin.slash(`/guess-mod ${command} @admin`)).text).not.toContain('do that to yourself');
  },
);

test.each([
  ['', true],
  ['daily', true],
  ['easy', false],
])('the confirmation of "reset %s" mentions the digest: %s', async (mode, does) => {
  const { admin } = await setUp();
  expect((await admin.slash(`/guess-admin reset ${mode}`)).text.includes('digest')).toBe(does);
});

test('a moderator cannot end their own duel, by stopping it or by blocking their rival, but an admin can', async () => {
  const game = await startGame();
  const [mod, admin] = [
    game.player('mod', { isModerator: true }),
    game.player('admin', { isManager: true, seesAllCommands: true }),
  ];
  await admin.press(await mod.slash('/guess duel @admin'), 'Accept');
  for (const words of ['stop', 'block @admin']) {
    expect(await mod.slash(`/guess-mod ${words}`)).toMatchObject(note('your own duel'));
  }
  await game.during(() => admin.member.slash('/guess-admin stop'));
  expect((await mod.slash('/guess status')).text).not.toContain('Turn:');
});

test('a moderator sees the log, and how many members are blocked even if they do not all fit', async () => {
  const game = await startGame();
  const mod = game.player('mod', { isModerator: true });
  expect((await mod.slash('/guess-mod blocked')).text).toBe('Blocked members: 0');
  for (let index = 0; index < 90; index++) {
    game.player(`troll${index}`);
    await mod.slash(`/guess-mod block @troll${index}`);
  }
  expect(await mod.slash('/guess-mod blocked')).toMatchObject({
    isPrivate: true,
    text: expect.stringMatching(/: 90\n> @troll0 .* @troll79 …$/),
  });
  expect(await mod.slash('/guess-mod log')).toMatchObject(note('@mod blocked @troll89'));
});

test("the log's footer says how many lines were left out", () => {
  const line = { kind: 'giveaway', at: 0, prize: '_'.repeat(200), why: 'stopped' };
  const { body, footer } = logView(Array(25).fill(line), en).card;
  expect(footer).toBe(`Only the newest ${body.split('\n').length} of 25 changes fit here`);
});

test('erasing a member who has no data says so, and is not logged', async () => {
  const game = await startGame();
  const admin = game.player('admin', { isManager: true, seesAllCommands: true });
  game.player('alice');
  expect((await admin.press(await admin.slash('/guess-admin erase @alice'), 'Confirm')).text).toContain('no data');
  expect((await admin.slash('/guess-admin log')).text).not.toContain('erase');
});

test('the log says in a sentence what each setting did, and names no channel when the digest is turned off', async () => {
  const { game, admin, log } = await setUp();
  game.discord.addChannel(game.guild, { name: 'lobby' });
  const sentences = {
    'channel #games true': 'allowed games in #games',
    'channel #games false': 'took #games off the list of allowed channels',
    'language en-US': 'set the language to English',
    'language auto': "set the language to follow the server's settings",
    'standing-race #games true': 'turned on a standing race in #games',
    'standing-race #games true 5000': 'turned on a standing race in #games, with numbers up to 5,000',
    'standing-race #games false': 'turned off the standing race in #games',
    'digest #games true': 'turned on the daily digest in #games',
    'digest #lobby false': 'turned off the daily digest',
  };
  for (const line of Object.keys(sentences)) await admin.slash(`/guess-admin ${line}`);
  expect((await log()).reverse()).toEqual(Object.values(sentences).map((sentence) => `@admin ${sentence}`));
});

test('a bot cannot be blocked', async () => {
  const { mod, log } = await setUp();
  expect(await mod.slash('/guess-mod block @guessbot')).toMatchObject(note('Bots do not play'));
  expect(await log()).toEqual([]);
});
