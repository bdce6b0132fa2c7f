import { GatewayCloseCodes } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { FORBIDDEN, failNext, isMessage } from '../support/faults.ts';
import { GRACE, HOUR, MINUTE, SECOND, startGame } from '../support/game.ts';

/** The secret is 500, and the deadline is in an hour. */
async function setUp(options) {
  const game = await startGame(options);
  const [host, alice, bob] = [game.player('host', { isModerator: true }), game.player('alice'), game.player('bob')];
  game.draws.push(500);
  await host.slash('/guess-mod giveaway prize:Teapot');
  const said = () => game.shown.map(({ text }) => text).join('\n');
  return { game, gateway: game.discord.gateway, host, alice, bob, said };
}

test('a guess stamped in time counts after the deadline, and a later one is told that it does not', async () => {
  const { game, alice, bob } = await setUp();
  await game.skip(HOUR - 1);
  const id = game.discord.world.nextId();
  expect(await game.skip(GRACE)).toEqual([]);
  expect((await bob.say(500)).text).toContain('deadline has passed');
  expect((await bob.slash('/guess status')).buttons).toEqual([]);
  expect((await alice.say(500, { id })).text).toContain('@alice wins');
});

test('the draw waits for a silent gateway, and a guess that is replayed counts', async () => {
  const { game, gateway, alice, bob, said } = await setUp();
  await bob.say(1);
  gateway.isSilent = true;
  alice.member.type('499');
  expect(await game.skip(2 * HOUR)).toEqual([]);
  gateway.isSilent = false;
  gateway.disconnect(GatewayCloseCodes.UnknownError);
  await expect.poll(said).toContain('@alice wins');
  expect(said()).not.toContain('not counted');
});

test.each(['the bot', 'discord.js'])(
  'the acknowledgement of an earlier heartbeat from %s is no proof',
  async (sender) => {
    const { game, gateway, alice } = await setUp({ heartbeatMs: 2 ** 31 - 1 });
    await alice.say(1);
    gateway.heldAcknowledgements = [];
    if (sender === 'the bot') await game.skip(HOUR);
    else {
      gateway.requestHeartbeat();
      await expect.poll(() => gateway.heldAcknowledgements).toHaveLength(1);
      game.now += HOUR;
    }
    await game.skip(GRACE);
    const [first, second] = gateway.heldAcknowledgements;
    const after = async (acknowledge) => [...(await game.during(acknowledge)), ...(await game.skip(0))];
    expect(await after(first)).toEqual([]);
    expect(await after(second)).toMatchObject([{ text: expect.stringContaining('@alice wins') }]);
  },
);

test('the draw waits out an outage of its server', async () => {
  const { game, alice, said } = await setUp();
  await alice.say(1);
  await game.during(() => game.discord.makeUnavailable(game.guild));
  expect(await game.skip(2 * HOUR)).toEqual([]);
  await game.during(() => game.discord.invite(game.guild));
  await game.skip(SECOND);
  expect(said()).toContain('@alice wins');
});

test('a number is entered although the channel has drawn a 403', async () => {
  const { game, host, alice, bob } = await setUp();
  failNext(game, 1, isMessage, FORBIDDEN);
  await alice.say(1);
  await bob.say(2);
  expect((await host.slash('/guess status')).text).toContain('Entrants: 2');
});

describe('that typed numbers were not counted', () => {
  const notesIn = (text) => text.match(/not counted/g)?.length ?? 0;

  test('is said after a stop, and not again until someone has guessed', async () => {
    const { game, alice, said } = await setUp();
    await alice.say(1);
    await game.restart();
    await game.restart();
    expect(notesIn(said())).toBe(1);
    await alice.say(2);
    await game.restart();
    expect(notesIn(said())).toBe(2);
    expect(notesIn((await game.skip(HOUR + GRACE))[0].text)).toBe(0);
  });

  test('is said between two sessions', async () => {
    const { gateway, said } = await setUp();
    gateway.disconnect(GatewayCloseCodes.SessionTimedOut);
    await expect.poll(said, { timeout: 20_000 }).toContain('not counted');
  });

  test.each(['wins the giveaway', 'Nobody entered'])(
    'is said with "%s" if the deadline passed meanwhile',
    async (result) => {
      const { game, alice } = await setUp();
      if (result.startsWith('wins')) await alice.say(1);
      const told = await game.during(() => game.restart(() => (game.now += HOUR + MINUTE)));
      expect(told).toMatchObject([{ text: expect.stringMatching(new RegExp(`${result}.*not counted`, 's')) }]);
    },
  );

  test('is not said where typing is never heard', async () => {
    const { game, alice, said } = await setUp({ messageContent: false });
    await game.restart();
    expect((await alice.slash('/guess number 1')).text).toContain('not it');
    expect(notesIn(said())).toBe(0);
  });
});
