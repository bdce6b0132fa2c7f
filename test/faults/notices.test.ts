import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { FORBIDDEN, failNext, isCallback, isMessage } from '../support/faults.ts';
import { DAY, MINUTE, startGame } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { dump } from '../support/stores.ts';

const resultsIn = ({ shown }) => shown.flatMap(({ text }) => text.match(/Score: \d+/g) ?? []);

async function withUnpostedResult() {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start oneshot');
  failNext(game, 1, isMessage, FORBIDDEN);
  expect(await alice.say(20)).toBeUndefined();
  const stored = async () => Object.keys(await dump(`sqlite://${game.file}`)).filter((key) => key.includes('notice'));
  expect(await stored()).toHaveLength(1);
  return { game, alice, stored };
}

test.each(['SIGKILL', 'SIGTERM'])('a result survives an outage and %s, and is posted once', async (signal) => {
  const host = await startHost();
  const bot = await host.start();
  const alice = host.player('alice');
  await alice.slash('/guess start oneshot');
  host.discord.fault = (call) => isMessage(call) && { status: 503 };
  alice.member.type('15');
  await expect.poll(() => host.calls.some(({ status }) => status === 503)).toBe(true);
  await bot.kill(signal);
  host.discord.fault = undefined;
  const second = await host.start();
  await expect.poll(() => resultsIn(host)).toHaveLength(1);
  await second.kill('SIGTERM');
  expect(Object.keys(await dump(`sqlite://${host.folder}/data/guessbot.sqlite`)).join()).not.toContain('notice');
});

test('a result waits out a 403, and is then deleted', async () => {
  const { game, stored } = await withUnpostedResult();
  await game.skip(MINUTE);
  await game.restart();
  expect([resultsIn(game), await stored()]).toEqual([['Score: 20'], []]);
});

test.each([
  ['a day has passed', (game) => game.restart(() => (game.now += DAY))],
  ['its channel is gone', (game) => game.during(() => game.discord.deleteChannel(game.channel))],
  [
    'Discord rejected it',
    (game) => {
      failNext(game, 1, isMessage, { status: 400, code: 200_000 });
      return game.skip(MINUTE);
    },
  ],
])('a result is given up, with a line in the log, when %s', async (why, happen) => {
  const { game, stored } = await withUnpostedResult();
  await happen(game);
  await game.skip(MINUTE);
  expect([resultsIn(game), await stored()]).toEqual([[], []]);
  expect(game.log).toContain(`given up, as ${why}`);
});

test('forgetting drops a member’s unposted result', async () => {
  const { game, alice, stored } = await withUnpostedResult();
  await alice.press(await alice.slash('/guess forget'), 'Confirm');
  await game.skip(MINUTE);
  expect([resultsIn(game), await stored()]).toEqual([[], []]);
});

test('one result that Discord rejects takes no other with it', async () => {
  const game = await startGame();
  const [first, alice, bob] = ['first', 'alice', 'bob'].map((name) => game.player(name));
  for (const player of [first, alice, bob]) await player.slash('/guess start easy');
  const answers = await game.behindAPost(
    () => first.member.type('1'),
    () => {
      game.discord.fault = ({ body }) => body.content.includes(alice.user.id) && { status: 400, code: 200_000 };
      for (const { member } of [alice, bob]) member.type('100');
    },
  );
  expect(answers.slice(1).map(({ text }) => text)).toEqual([expect.stringMatching(/^@bob .*correct/)]);
});

test.each([
  ['/guess number 100', 'Score: 100'],
  ['/guess number 5', '6–100'],
  ['/guess race', 'starts a race'],
])('when the reply to %s fails, the answer is posted in the channel instead of an error', async (line, words) => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  failNext(game, 4, isCallback, { status: 502 });
  expect(await alice.slash(line)).toMatchObject({ isPrivate: false, text: expect.stringContaining(words) });
});

test('a result that the reply delivered is not posted again', async () => {
  const game = await startGame();
  await game.win(game.player('alice'), 'easy');
  await game.restart();
  expect(resultsIn(game)).toHaveLength(1);
});

describe('a saved move whose reply fails is shown in its game’s channel:', () => {
  const loseNextReply = (game) => failNext(game, 4, isCallback, { status: 502 });

  async function withPausedDaily() {
    const game = await startGame();
    const alice = game.player('alice');
    const card = await alice.slash('/guess daily');
    await game.skip(10 * MINUTE);
    return { game, alice, card };
  }

  test('a miss from another channel', async () => {
    const game = await startGame();
    const alice = game.player('alice');
    await alice.slash('/guess start easy');
    const away = alice.in(game.discord.addChannel(game.guild));
    const form = await away.press(await away.slash('/guess status'), 'Guess');
    loseNextReply(game);
    const shown = await away.submit(form, 5);
    expect(shown.channel).toBe(game.channel);
    expect(shown.text).toContain('6–100');
  });

  test.each([{ status: 502 }, { status: 404, code: 10062 }])('a resumed daily, after a $status', async (fault) => {
    const { game, alice } = await withPausedDaily();
    failNext(game, 4, isCallback, fault);
    expect(await alice.slash('/guess daily')).toMatchObject({ isPrivate: false, buttons: ['Guess', 'Quit'] });
  });
});

test('of the results that a member ended from another channel, only the newest waits', async () => {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  const closed = game.discord.addChannel(game.guild, { denied: PermissionFlagsBits.SendMessages });
  game.draws = [1, 2, 3, 4];
  for (const player of [bob, alice, alice, alice]) {
    await player.in(closed).slash('/guess start hard');
    await player.press(await player.slash('/guess quit'), 'Quit');
  }
  game.discord.deny(closed, 0n);
  await game.settle();
  const posted = (await game.skip(0)).map(({ text }) => text).join();
  expect(posted.match(/number was \d/g)).toEqual(['number was 1', 'number was 4']);
});
