import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import KeyvSqlite from '@keyv/sqlite';
import { inArena } from './arena.mjs';
import { withMeteredRedis } from './large.mjs';
import { LIKE_DISCORD, startPlayers } from './speed.mjs';

const REDIS_DELAY_MS = 5;

const allOf = (what, ours, theirs) => ({ what, ours, theirs, atLeast: 1 });

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs `measure` with a race in each server. The bot's own metrics count the guesses that it judged or failed. */
async function inRaces({ env, ...world }, measure) {
  const port = await freePort();
  const counted = async (pattern) => {
    const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    return [...metrics.matchAll(pattern)].reduce((sum, [, count]) => sum + Number(count), 0);
  };
  const options = { servers: 1, ...LIKE_DISCORD, ...world, env: { ...env, HTTP_PORT: port } };
  return inArena('guessbot', options, async (arena) => {
    const { discord, channels } = arena;
    for (const channel of channels) await arena.player(channel).slash('/guess race max:1000000');
    const judged = () => counted(/^guessbot_outcomes_total\{kind="match-(?:free-)?miss"\} (\d+)/gm);
    const failed = () => counted(/^guessbot_errors_total\S* (\d+)/gm);
    return measure({
      ...arena,
      judged,
      failed,

      /** Makes `count` new members type one wrong guess each, spread evenly over the servers. */
      type(count) {
        for (let sent = 0; sent < count; sent++)
          discord.member(discord.addUser('racer'), channels[sent % channels.length]).type('1');
      },

      async untilHandled(count) {
        const end = performance.now() + 30_000;
        while ((await judged()) + (await failed()) < count && performance.now() < end) await sleep(250);
      },
    });
  });
}

/** 200 new members a second press Guess and fill in the form, for ten seconds. */
function enterByButton(servers) {
  return withMeteredRedis((url, meter) =>
    inArena('guessbot', { servers, ...LIKE_DISCORD, env: { DATABASE_URL: url } }, async (arena) => {
      const { discord, channels } = arena;
      const cards = [];
      let [entered, expired] = [0, 0];
      discord.on('refused', (reason) => (expired += reason.includes('Unknown interaction')));
      discord.on('shown', (shown) => {
        const { message, modal, interaction, channel } = shown;
        if (modal) discord.member(interaction.user, channel).submit(shown, '1');
        else if (message.onlyFor) entered += message.content.includes('is entered');
        else cards.push(message);
      });
      for (const channel of channels) {
        await arena.player(channel, { isModerator: true }).slash('/guess-mod giveaway prize:Nitro');
      }
      meter.delayMs = REDIS_DELAY_MS;
      const start = performance.now();
      for (let entrant = 0; entrant < 2000; entrant++) {
        if (entrant % 2 === 0) await sleep(Math.max(0, start + entrant * 5 - performance.now()));
        const card = cards[entrant % servers];
        discord.member(discord.addUser('entrant'), card.channel).press(card, 'Guess');
      }
      await sleep(4000);
      return allOf(`entered in ${servers} server(s), with ${expired} expired`, expired > 0 ? 0 : entered, 2000);
    }),
  );
}

export const CROWDS = {
  'giveaway-entries': async () => [await enterByButton(1), await enterByButton(8)],

  'many-races': () =>
    withMeteredRedis((url, meter) =>
      inRaces({ servers: 8, env: { DATABASE_URL: url } }, async ({ type, untilHandled, judged }) => {
        meter.delayMs = REDIS_DELAY_MS;
        type(16_000);
        await untilHandled(16_000);
        return [allOf('judged', await judged(), 16_000)];
      }),
    ),

  overload: () =>
    withMeteredRedis((url, meter) =>
      inRaces({ env: { DATABASE_URL: url } }, async ({ type, failed, usage }) => {
        // Long enough for every guess to arrive, and under the 15 s for which a guess waits.
        meter.delayMs = 14_000;
        const start = performance.now();
        for (let wave = 0; wave < 10; wave++) {
          type(10_000);
          await setImmediate();
        }
        while ((await failed()) < 90_000 && performance.now() - start < 13_000) await sleep(100);
        return [
          allOf('failed before the stall was over', await failed(), 90_000),
          { what: 'peak memory, against 300, MB', ours: (await usage()).peakMb, theirs: 300, atMost: 1 },
        ];
      }),
    ),

  flood: () =>
    inRaces({}, async ({ type, player, channels, judged }) => {
      type(5000);
      const start = performance.now();
      await player(channels[0]).slash('/guess status');
      const ours = performance.now() - start;
      return [
        allOf('judged', await judged(), 5000),
        { what: 'a command behind them, against 2 s, ms', ours, theirs: 2000, atMost: 1 },
      ];
    }),

  stall: () =>
    inRaces({}, async ({ cwd, type, untilHandled, judged }) => {
      const other = new KeyvSqlite(`sqlite://${join(cwd, 'data', 'guessbot.sqlite')}`);
      await other.query('BEGIN EXCLUSIVE');
      type(2000);
      await sleep(2000);
      await other.close();
      await untilHandled(2000);
      return [allOf('judged', await judged(), 2000)];
    }),

  'solo-rounds': () =>
    inArena('guessbot', { servers: 1, ...LIKE_DISCORD }, async (arena) => {
      const answers = await Promise.allSettled((await startPlayers(arena, 800)).map((player) => player.say(1)));
      return [allOf('answered', answers.filter(({ status }) => status === 'fulfilled').length, 800)];
    }),
};
