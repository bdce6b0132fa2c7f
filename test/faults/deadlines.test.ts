import { GatewayCloseCodes, PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { rowsOf } from '../support/discord.ts';
import { FORBIDDEN, failNext, isMessage } from '../support/faults.ts';
import { DAY, HOUR, MINUTE, SECOND, startGame } from '../support/game.ts';

const saying = (words) => [{ text: expect.stringMatching(words) }];
const FORFEIT = /ran out of time/;

/** The secret is 42, and it is alice's turn. */
async function duelling(prepare) {
  const game = await startGame();
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  prepare?.(game);
  game.draws.push(42, 77, 0);
  await bob.press(await alice.slash('/guess duel @bob'), 'Accept');
  return { game, alice, bob };
}

async function expectFullMinute(game) {
  expect(await game.skip(MINUTE - SECOND)).toEqual([]);
  expect(await game.skip(SECOND)).toMatchObject(saying(FORFEIT));
}

describe('a duel says whose turn it is, and gives it a full minute,', () => {
  test('after a stop', async () => {
    const { game } = await duelling();
    expect(await game.during(() => game.restart(() => (game.now += HOUR)))).toMatchObject(saying(/Turn: @alice/));
    await expectFullMinute(game);
  });

  test('after a 403, from the post that succeeds', async () => {
    const { game, alice } = await duelling();
    failNext(game, 3, isMessage, FORBIDDEN);
    await alice.say(50);
    for (let minute = 0; minute < 2; minute++) expect(await game.skip(MINUTE)).toEqual([]);
    expect(await game.skip(MINUTE)).toMatchObject(saying(/1–49.*Turn: @bob/s));
    await expectFullMinute(game);
  });

  test('after a permission was taken away', async () => {
    const { game } = await duelling();
    await game.during(() => game.discord.deny(game.channel, PermissionFlagsBits.SendMessages));
    expect(await game.skip(5 * MINUTE)).toEqual([]);
    await game.during(() => game.discord.deny(game.channel, 0n));
    expect(await game.skip(0)).toMatchObject(saying(/Turn: @alice/));
    await expectFullMinute(game);
  });
});

test('a duel that cannot be played for ten minutes is called off. No ratings change', async () => {
  const { game, alice } = await duelling();
  failNext(game, 99, isMessage, FORBIDDEN);
  await alice.say(50);
  await game.skip(0);
  await game.skip(10 * MINUTE);
  game.discord.fault = undefined;
  expect(await game.skip(MINUTE)).toMatchObject(saying(/called off. No ratings change/));
  expect(rowsOf(await alice.slash('/highscores duel'))).toEqual([]);
});

test('a duel begun where the bot may not post still times out as usual', async () => {
  const { game, alice } = await duelling(({ discord, channel }) =>
    discord.deny(channel, PermissionFlagsBits.SendMessages),
  );
  game.now += 30 * SECOND;
  await alice.say(50);
  await game.skip(30 * SECOND);
  expect(rowsOf(await alice.slash('/highscores duel'))).toEqual(['bob · 1,016', 'alice · 984']);
});

test('on a half-open gateway nobody forfeits, and the guess that was held up counts', async () => {
  const { game, alice } = await duelling();
  game.discord.gateway.isSilent = true;
  alice.member.type('42');
  expect(await game.skip(2 * MINUTE)).toEqual([]);
  game.discord.gateway.isSilent = false;
  game.discord.gateway.disconnect(GatewayCloseCodes.UnknownError);
  await expect.poll(() => game.shown.at(-1).text).toContain('@alice wins the duel');
});

test('after a stop, a daily and a race have their full time again, and no more', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess daily');
  await alice.slash('/guess race');
  await game.restart(() => (game.now += HOUR));
  expect(await game.skip(10 * MINUTE - SECOND)).toEqual([]);
  expect((await alice.slash('/guess status')).text).toMatch(/Race[\s\S]*Daily/);
  expect(await game.skip(SECOND)).toMatchObject(saying(/race is over/));
});

test('a round whose guess could not be answered has its full time again', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash('/guess start easy');
  await game.skip(9 * MINUTE);
  game.discord.deny(game.channel, PermissionFlagsBits.SendMessages);
  await alice.say(5);
  await game.skip(9 * MINUTE);
  expect((await alice.slash('/guess number 5')).text).toContain('too low');
});

test.each(['running', 'down'])(
  'a deadline set by a clock far ahead is brought back, with the bot %s',
  async (state) => {
    const game = await startGame();
    await game.skip(300 * DAY);
    await game.player('alice').slash('/guess race');
    await (state === 'down' ? game.restart(() => (game.now -= 300 * DAY)) : game.skip(-300 * DAY));
    expect(await game.skip(10 * MINUTE)).toMatchObject(saying(/race is over/));
  },
);

test('an outage of one server ends neither its round nor its duel', async () => {
  const { game } = await duelling();
  const carol = game.player('carol');
  await carol.slash('/guess start easy');
  await game.skip(MINUTE - SECOND);
  await game.during(() => game.discord.makeUnavailable(game.guild));
  expect([await game.skip(MINUTE), await game.skip(8.5 * MINUTE)]).toEqual([[], []]);
  await game.during(() => game.discord.invite(game.guild));
  expect(await game.skip(0)).toMatchObject(saying(/Turn: @alice/));
  await expectFullMinute(game);
  await game.skip(9 * MINUTE - SECOND);
  expect((await carol.say(1)).text).toContain('too low');
});

test('a guess that is still queued when the connection is confirmed past its deadline counts', async () => {
  const { game, alice } = await duelling();
  const { bot } = game.running;
  const { store, lastConfirmedAt } = bot.deps;
  let release;
  const ahead = store.transact(game.guild.id, () => new Promise((resolve) => (release = resolve)), {
    canWait: true,
  });
  alice.member.type('42');
  await game.discord.gateway.flush();
  game.now += MINUTE;
  const answered = game.during(() => bot.scheduler.tick());
  await expect.poll(() => lastConfirmedAt(game.guild.id)).toBe(game.now);
  release();
  await ahead;
  expect(await answered).toMatchObject(saying(/@alice wins the duel/));
});
