import { once } from 'node:events';
import { GatewayCloseCodes } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { failNext, isCallback, isFollowUp, isMessage } from '../support/faults.ts';
import { MINUTE, startGame } from '../support/game.ts';
import { startHost, winByHalving } from '../support/process.ts';

const WIDE = '/guess start custom max:1000000';
async function playing() {
  const game = await startGame();
  const alice = game.player('alice');
  await alice.slash(WIDE);
  return { game, alice };
}

// Every move here also checks that it is not answered twice.
describe.each([false, true])('a server error (after the effect: %s) neither loses nor doubles', (isAfterEffect) => {
  test('a channel message', async () => {
    const { game, alice } = await playing();
    failNext(game, 3, isMessage, { status: 502, isAfterEffect });
    expect((await alice.say(5)).text).toContain('6–1,000,000');
  });

  test('a follow-up, which has no nonce', async () => {
    const { game, alice } = await playing();
    const global429 = { status: 429, headers: { 'retry-after': '0.2', 'x-ratelimit-global': 'true' } };
    const faults = [global429, { status: 502, isAfterEffect }];
    game.discord.fault = () => faults.shift();
    expect((await alice.say(5)).text).toContain('6–1,000,000');
    expect(game.calls.filter(isFollowUp).map(({ status }) => status)).toEqual([502]);
  });

  test('the answer to a command', async () => {
    const { game, alice } = await playing();
    failNext(game, 1, isCallback, { status: 502, isAfterEffect });
    expect((await alice.slash('/guess number 5')).text).toContain('6–1,000,000');
    expect(game.refusals.splice(0)).toEqual(isAfterEffect ? ['400 Already acknowledged'] : []);
    expect(game.log).not.toContain('warn');
  });
});

test('a start whose card was never shown is taken back', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  failNext(game, 1, isCallback, { status: 404, code: 10062 });
  expect(await alice.slash('/guess start hard')).toBeUndefined();
  expect(await alice.slash('/guess start easy')).toMatchObject({ isPrivate: false });
});

test('taking a start back leaves a round that was begun since', async () => {
  const game = await startGame();
  const alice = game.player('alice');
  game.discord.fault = async () => {
    game.discord.fault = undefined;
    for (const line of ['/guess quit', '/guess start easy']) alice.member.slash(line);
    await expect.poll(() => game.shown).toHaveLength(2);
    return { status: 404, code: 10062 };
  };
  await game.during(() => alice.member.slash('/guess start hard'));
  expect((await alice.slash('/guess status')).text).toContain('10 guesses left');
});

test('a post that may have arrived is not retried as a follow-up, which has no nonce to stop a duplicate', async () => {
  const { game, alice } = await playing();
  const global429 = { status: 429, headers: { 'retry-after': '0.2', 'x-ratelimit-global': 'true' } };
  const faults = [{ status: 502, isAfterEffect: true }, global429];
  game.discord.fault = () => faults.shift();
  expect((await alice.say(5)).text).toContain('6–1,000,000');
  expect(game.calls.filter(isFollowUp)).toEqual([]);
});

test('a guess whose interaction expired is answered in the channel', async () => {
  const { game, alice } = await playing();
  failNext(game, 1, isCallback, { status: 404, code: 10062 });
  expect((await alice.slash('/guess number 5')).text).toContain('6–1,000,000');
  expect(game.log).not.toContain('token-');
});

test('after a 403 the channel is left alone for a minute, and the counted guess is then answered', async () => {
  const { game, alice } = await playing();
  failNext(game, 99, isMessage, { status: 403, code: 50013 });
  for (let guess = 1; guess < 10; guess++) expect(await alice.say(guess)).toBeUndefined();
  expect(game.calls.filter(({ status }) => status === 403)).toHaveLength(1);
  expect((await game.player('bob').slash(WIDE)).text).toContain('/guess number');
  game.discord.fault = undefined;
  expect(await game.skip(MINUTE)).toMatchObject([{ text: expect.stringContaining('2–1,000,000') }]);
  expect((await alice.say(2)).text).toContain('499,998 guesses left');
});

test('a message that Discord blocks is not retried, and the next goes through', async () => {
  const { game, alice } = await playing();
  failNext(game, 1, isMessage, { status: 400, code: 200_000 });
  expect(await alice.say(1)).toBeUndefined();
  expect((await alice.say(2)).text).toContain('3–1,000,000');
});

test.each([
  ['the gateway says so', (game) => game.during(() => game.discord.deleteChannel(game.channel))],
  [
    'a post finds it out',
    (game, alice) => {
      failNext(game, 1, isMessage, { status: 404, code: 10003 });
      return alice.say(1);
    },
  ],
])('a deleted channel frees its players when %s', async (_, vanish) => {
  const { game, alice } = await playing();
  await vanish(game, alice);
  const card = await alice.in(game.discord.addChannel(game.guild)).slash('/guess start hard');
  expect(card.text).toContain('5 guesses left');
});

test('a guess typed while the gateway is down is answered once it resumes', async () => {
  const { game, alice } = await playing();
  game.discord.gateway.disconnect(GatewayCloseCodes.UnknownError);
  alice.member.type('5');
  await once(game.discord, 'shown');
  await game.settle();
  expect(game.shown.slice(1).map(({ text }) => text)).toEqual([expect.stringContaining('6–1,000,000')]);
});

describe('the process', () => {
  test('exits non-zero on a fatal close, with the reason', async () => {
    const host = await startHost();
    const bot = await host.start();
    host.discord.gateway.disconnect(GatewayCloseCodes.AuthenticationFailed);
    expect(await bot.exited).toMatchObject({ code: 78, output: expect.stringMatching(/4004.*DISCORD_TOKEN/) });
  });

  test('says why if the gateway refuses its login', async () => {
    const host = await startHost();
    host.discord.on('answered', () => (host.discord.world.options.messageContent = false));
    expect(await host.run(['start'])).toMatchObject({
      code: 1,
      output: expect.stringMatching(/4014.*Message Content/),
    });
    await host.start();
  });

  test('sends what is waiting on SIGTERM, and exits 0', async () => {
    const host = await startHost();
    const bot = await host.start();
    const alice = host.player('alice');
    await alice.slash('/guess start custom max:1000000000');
    let release;
    host.discord.fault = () => new Promise((resolve) => (release = resolve));
    alice.member.type('1');
    await expect.poll(() => release).toBeDefined();
    host.discord.fault = undefined;
    alice.member.type('2');
    await alice.slash('/guess status');
    const exited = bot.kill('SIGTERM');
    await expect.poll(() => bot.output).toContain('Stopping');
    release();
    expect((await exited).code).toBe(0);
    expect(host.shown.at(-1).text).toContain('2 is too low');
  });

  test('plays on after SIGHUP, because its output is no terminal', async () => {
    const host = await startHost();
    const bot = await host.start();
    void bot.kill('SIGHUP');
    expect(await winByHalving(host.player('alice'), 100)).toBeGreaterThan(0);
    expect((await bot.kill('SIGTERM')).code).toBe(0);
  });

  test('refuses to be a second copy, but shares SQLite with another shard', async () => {
    const host = await startHost();
    await host.start({ SHARD_COUNT: '2', SHARD_IDS: '0' });
    expect(await host.run(['start'])).toMatchObject({ code: 78, output: expect.stringContaining('another') });
    await host.start({ SHARD_COUNT: '2', SHARD_IDS: '1' });
    for (const channel of [host.channel, host.discord.addChannel(host.discord.addGuild())]) {
      expect(await winByHalving(host.player('alice', channel), 100)).toBeGreaterThan(0);
    }
  });
});
