import { PermissionFlagsBits as Can } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { note, rowsOf } from '../support/discord.ts';
import { HOUR, startGame, winDaily } from '../support/game.ts';

async function setUp(options) {
  const game = await startGame(options);
  return {
    game,
    admin: game.player('admin', { isManager: true }),
    alice: game.player('alice'),
    bob: game.player('bob'),
  };
}

test('it needs Manage Server: by default, when run, and when confirmed', async () => {
  const { game, admin, alice } = await setUp();
  alice.user.seesAllCommands = true;
  const command = game.discord.world.commands.find(({ name }) => name === 'guess-admin');
  expect(command.default_member_permissions).toBe(String(Can.ManageGuild));
  await game.win(alice, 'easy');
  for (const line of [
    'settings',
    'channel #games true',
    'timezone UTC',
    'language auto',
    'stop',
    'remove @alice',
    'reset',
    'export',
    'erase @alice',
    'log',
    'standing-race #games true',
    'digest #games true',
    'champion',
  ]) {
    expect(await alice.slash(`/guess-admin ${line}`)).toMatchObject(note('Manage Server'));
  }
  const question = await admin.slash('/guess-admin reset');
  admin.user.isManager = false;
  expect(await admin.press(question, 'Confirm')).toMatchObject(note('Manage Server'));
  expect(rowsOf(await alice.slash('/highscores'))).toHaveLength(1);
});

test('settings show the defaults, and name each missing permission and intent', async () => {
  const { admin } = await setUp();
  expect((await admin.slash('/guess-admin settings')).text).toMatch(
    /every channel.*\n.*UTC.*\n.*English.*\n(.*off.*\n){3}\n✅/,
  );

  const bare = await setUp({ messageContent: false });
  bare.game.discord.deny(bare.game.channel, Can.SendMessages | Can.EmbedLinks | Can.AttachFiles);
  const lacking = async (player) => (await player.slash('/guess-admin settings')).text.match(/(?<=⚠️ )[^,]+/g);
  const rest = ['Embed Links', 'Attach Files', 'the Message Content intent'];
  expect(await lacking(bare.admin)).toEqual(['Send Messages', ...rest]);
  const thread = bare.game.discord.addChannel(bare.game.guild, { parent: bare.game.channel });
  expect(await lacking(bare.admin.in(thread))).toEqual(rest);
  expect(await bare.admin.slash('/guess-admin export')).toMatchObject(note('Attach Files'));
});

describe('allowed channels', () => {
  test('limit every way of starting a game to those channels and their threads', async () => {
    const { game, admin, alice, bob } = await setUp();
    const lobby = game.discord.addChannel(game.guild, { name: 'lobby' });
    const end = await game.win(alice, 'easy');
    expect(await admin.slash('/guess-admin channel #games false')).toMatchObject(note('can start in every channel'));
    expect(await admin.slash('/guess-admin channel #lobby true')).toMatchObject(note('#lobby'));
    expect((await alice.say('y')).text).toContain('games start in #lobby');
    expect(await alice.press(end, 'Play again')).toMatchObject(note('#lobby'));
    for (const start of ['start hard', 'daily', 'race', 'duel @bob']) {
      expect(await alice.slash(`/guess ${start}`)).toMatchObject(note('games start in #lobby'));
    }
    // The gateway never announces this thread.
    const thread = { id: game.discord.world.nextId(), name: 'quiet', guild: game.guild, parent: lobby, denied: 0n };
    expect((await bob.in(thread).slash('/guess start hard')).text).toContain('5 guesses left');
    await admin.slash('/guess-admin channel #lobby false');
    expect((await alice.slash('/guess start hard')).text).toContain('5 guesses left');
  });

  test.each(['running', 'down'])('lose a channel that is deleted while the bot is %s', async (state) => {
    const { game, admin, alice } = await setUp();
    const lobby = game.discord.addChannel(game.guild, { name: 'lobby' });
    await admin.slash('/guess-admin channel #lobby true');
    await (state === 'down' ? game.restart : game.during)(() => game.discord.deleteChannel(lobby));
    expect((await alice.slash('/guess start hard')).text).toContain('5 guesses left');
  });
});

describe('the time zone', () => {
  test('is suggested, stored by its proper name, and left alone by a bad value', async () => {
    const { game, admin } = await setUp();
    const suggested = async (typed) =>
      (await game.during(() => admin.member.autocomplete(`/guess-admin timezone zone:${typed}`, 'zone')))[0].choices;
    expect(await suggested('')).toHaveLength(25);
    expect(await suggested('kolk')).toEqual([{ name: 'Asia/Kolkata', value: 'Asia/Kolkata' }]);
    expect(await admin.slash('/guess-admin timezone europe/paris')).toMatchObject(note('Europe/Paris'));
    for (const bad of ['Mars/Olympus', 'BST']) {
      expect(await admin.slash(`/guess-admin timezone ${bad}`)).toMatchObject(note('do not know that time zone'));
    }
    for (const offset of ['+0200', 'UTC−3', 'Etc/GMT+5', 'etc/gmt-14']) {
      expect(await admin.slash(`/guess-admin timezone ${offset}`)).toMatchObject(note('An offset'));
    }
    expect(await suggested('GMT+')).toEqual([]);
    expect((await admin.slash('/guess-admin settings')).text).toContain('Time zone: Europe/Paris');
  });

  test('decides when the day and the week change, also across a change to summer time', async () => {
    const { game, admin, alice } = await setUp();
    const weekly = async () => rowsOf(await alice.slash('/highscores easy week'));
    await admin.slash('/guess-admin timezone Europe/Paris');
    game.now = Date.parse('2026-03-28T22:59:00Z');
    await winDaily(alice);
    game.now = Date.parse('2026-03-28T23:00:00Z');
    expect(await winDaily(alice)).toContain('Streak: 2');
    await game.win(alice, 'easy');
    game.now += 23 * HOUR - 1;
    expect(await alice.slash('/guess daily')).toMatchObject(note(`<t:${(game.now + 1) / 1000}:f>`));
    expect(await weekly()).toHaveLength(1);
    game.now += 1;
    expect(await winDaily(alice)).toContain('Streak: 3');
    expect(await weekly()).toEqual([]);
  });

  test.each(['Pacific/Kiritimati', 'Pacific/Auckland', 'Pacific/Pago_Pago'])(
    'changed to %s allows no second daily and breaks no streak',
    async (zone) => {
      const { game, admin, alice } = await setUp({ at: '2026-03-04T10:30:00Z' });
      await winDaily(alice);
      game.now += HOUR;
      await admin.slash(`/guess-admin timezone ${zone}`);
      const { text } = await alice.slash('/guess daily');
      game.now = /played today's.*?<t:(\d+)/.exec(text)[1] * 1000;
      expect(await winDaily(alice)).toContain('Streak: 2');
    },
  );
});

test('stop ends a round or a match unscored', async () => {
  const { game, admin, alice, bob } = await setUp();
  expect(await admin.slash('/guess-admin stop')).toMatchObject(note('no race, duel or giveaway'));
  expect(await admin.slash('/guess-admin stop @alice')).toMatchObject(note('no open round'));
  await alice.slash('/guess daily');
  expect(await admin.slash('/guess-admin stop @alice')).toMatchObject(note("stopped @alice's round"));
  expect((await alice.slash('/stats')).text).toContain('Played: 0');
  expect(await winDaily(alice)).toContain('Streak: 1');

  await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  const answers = await game.during(() => admin.member.slash('/guess-admin stop'));
  expect(answers).toMatchObject([
    note('It does not count'),
    { isPrivate: false, text: expect.stringContaining('A moderator stopped') },
  ]);
  expect([await bob.say(100), await game.skip(HOUR)]).toEqual([undefined, []]);
  expect(rowsOf(await bob.slash('/highscores duel'))).toEqual([]);
});

test('remove takes a member off every board for good, and the sixth moves up', async () => {
  const { game, admin, alice } = await setUp();
  await game.win(alice, 'easy');
  await game.win(alice, 'oneshot');
  for (const name of 'bcdef') await game.win(game.player(name), 'easy', 2);
  await admin.slash('/guess-admin remove @alice');
  for (const period of ['all', 'week']) {
    expect(rowsOf(await admin.slash(`/highscores easy ${period}`)).map(([name]) => name)).toEqual([...'bcdef']);
  }
  await game.win(alice, 'oneshot');
  expect(rowsOf(await admin.slash('/highscores oneshot'))).toEqual(['alice · 20 · 1 win']);
});

test('reset empties boards only once confirmed, and old totals do not come back', async () => {
  const { game, admin, alice } = await setUp();
  const boards = async () => {
    const rows = [];
    for (const board of ['oneshot all', 'oneshot week', 'easy all'])
      rows.push(rowsOf(await admin.slash(`/highscores ${board}`)));
    return rows;
  };
  await game.win(alice, 'oneshot');
  await game.win(alice, 'easy');
  const full = [['alice · 20 · 1 win'], ['alice · 20'], ['alice · 100 · 1 guess']];
  const question = await admin.slash('/guess-admin reset oneshot');
  expect(await boards()).toEqual(full);
  expect(await admin.press(question, 'Confirm')).toMatchObject({ isEdit: true, buttons: [] });
  expect(await boards()).toEqual([[], [], full[2]]);
  await game.win(alice, 'oneshot');
  expect(await boards()).toEqual(full);
  await admin.press(await admin.slash('/guess-admin reset'), 'Confirm');
  expect(await boards()).toEqual([[], [], []]);
  expect((await alice.slash('/stats')).text).toContain('Played: 3');
});

test.each([
  ['名前 🎉', '名前 🎉'],
  ['=SUM(1,"2")', `"'=SUM(1,""2"")"`],
  [' @x', "' @x"],
  ['-2+3', "'-2+3"],
  ['＝1', "'＝1"],
  ['a;=1', `"a;'=1"`],
  ['\t=1\r\n', "' =1  "],
])('the export writes the name %j as %j', async (nick, written) => {
  const { game, admin } = await setUp();
  const player = game.player('x', { nick });
  await game.win(player, 'custom max:50', 2);
  const { message, isPrivate } = await admin.slash('/guess-admin export');
  expect([isPrivate, String(message.files[0].bytes)]).toEqual([
    true,
    `\ufeffmode,period,place,name,member,score,guesses,max\r\ncustom,all,1,${written},<@${player.user.id}>,25,2,50\r\n`,
  ]);
});
