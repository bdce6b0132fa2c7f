import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import KeyvSqlite from '@keyv/sqlite';
import { inArena } from './arena.mjs';
import { withMeteredRedis } from './large.mjs';
import { LIKE_DISCORD, seat } from './speed.mjs';

const allOf = (what, ours, theirs) => ({ what, ours, theirs, atLeast: 1 });

/** Runs `measure` with a giveaway, a way to make a new member, and a way to count its entrants. */
function inGiveaway(world, measure) {
  return inArena('guessbot', { servers: 1, ...LIKE_DISCORD, ...world }, async (arena) => {
    const { discord, channels } = arena;
    const host = arena.player(channels[0], { isModerator: true });
    await host.slash('/guess-mod giveaway prize:Nitro max:1000000');
    let status;
    discord.on('shown', ({ message, interaction }) => {
      if (interaction?.command === '/guess status') status = message.content;
    });
    return measure({
      ...arena,
      newcomer: () => discord.member(discord.addUser('entrant'), channels[0]),
      async entrants() {
        await host.slash('/guess status');
        return Number(/Entrants: \D*([\d,]+)/.exec(status)?.[1].replace(',', '') ?? 0);
      },
    });
  });
}

export const CROWDS = {
  newcomers: () =>
    withMeteredRedis((url, meter) =>
      inGiveaway({ env: { DATABASE_URL: url } }, async ({ discord, newcomer, entrants }) => {
        meter.delayMs = 5;
        let judged = 0;
        discord.on(
          'shown',
          ({ message }) => (judged += Boolean(message.onlyFor) && message.content.includes('not it')),
        );
        const start = performance.now();
        for (let pair = 0; pair < 1000; pair++) {
          await sleep(start + pair * 10 - performance.now());
          newcomer().type('1');
          newcomer().slash('/guess number value:1');
        }
        await sleep(3000);
        return [allOf('entered', await entrants(), 2000), allOf('commands that worked', judged, 1000)];
      }),
    ),

  flood: () =>
    inGiveaway({}, async ({ newcomer, entrants }) => {
      for (let count = 0; count < 5000; count++) newcomer().type('1');
      const start = performance.now();
      const entered = await entrants();
      const ours = performance.now() - start;
      return [
        allOf('entered', entered, 5000),
        { what: 'a command behind them, against 2 s, ms', ours, theirs: 2000, atMost: 1 },
      ];
    }),

  stall: () =>
    inGiveaway({}, async ({ cwd, newcomer, entrants }) => {
      const other = new KeyvSqlite(`sqlite://${join(cwd, 'data', 'guessbot.sqlite')}`);
      await other.query('BEGIN EXCLUSIVE');
      for (let count = 0; count < 2000; count++) newcomer().type('1');
      await sleep(2000);
      await other.close();
      await sleep(2000);
      return [allOf('entered', await entrants(), 2000)];
    }),

  solos: () =>
    inArena('guessbot', { servers: 1, ...LIKE_DISCORD }, async (arena) => {
      const answers = await Promise.allSettled((await seat(arena, 800)).map((player) => player.say(1)));
      return [allOf('answered', answers.filter(({ status }) => status === 'fulfilled').length, 800)];
    }),
};
