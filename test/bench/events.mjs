import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord.js';
import { guessByButton } from '../../dist/src/actions/buttons.js';
import { startGiveaway } from '../../dist/src/actions/giveaway.js';
import { openDatabase } from '../../dist/src/cli/database.js';
import { openSqlite } from '../../dist/src/store/adapters/sqlite.js';
import { withFormat } from '../../dist/src/store/backend.js';
import { inArena, inTempFolder, percentile } from './arena.mjs';
import { actorOf, depsOf, timed } from './growth.mjs';
import { LIKE_DISCORD, startPlayers, waitsOf } from './speed.mjs';

const SAMPLES = 100;
const DAY_MS = 86_400_000;
const DIGESTS = 2500;
const TERMS = { prize: 'Nitro', max: 1_000_000, guesses: 10, minutes: 60, winners: 1 };

const HOST = actorOf(1_000_000);

async function guess(deps, actor, value) {
  const { kind } = await guessByButton(deps, actor, HOST.eventId, { kind: 'number', value });
  if (kind !== 'giveaway-miss') throw new Error(`A guess was not entered: ${kind}`);
}

/** A giveaway whose secret is 50, and whose entrants have each missed once. */
async function withEntrants(deps, count, place = {}) {
  const actor = (index) => ({ ...actorOf(index), ...place });
  await startGiveaway(deps, { ...HOST, ...place }, TERMS);
  for (let from = 0; from < count; from += 100) {
    await Promise.all(
      Array.from({ length: 100 }, (_, offset) => guess(deps, actor(from + offset), 1000 + from + offset)),
    );
  }
}

/** What a server holds after a day on which 20 members won the daily. */
function recordsAtMidnight({ id, guild }, day) {
  const finishers = Array.from({ length: 20 }, (_, index) => ({
    userId: actorOf(index).userId,
    guesses: 3 + (index >> 2),
  }));
  const records = {
    'live:guild:': { timeZone: 'UTC', allowedChannels: [], eras: {}, digestChannelId: id },
    'live:midnight:': { day, dueAt: (day + 1) * DAY_MS },
    'dailies:': { days: [{ day, played: 25, finishers, streak: 3 }] },
    ...Object.fromEntries(finishers.map(({ userId }) => [`member:${userId}`, { name: 'a member' }])),
  };
  return Object.entries(records).map(([key, data]) => [`${guild.id}:${key}`, withFormat(data)]);
}

export const EVENTS = {
  'giveaway-guess': () =>
    inTempFolder(async (folder) => {
      const sides = [];
      for (const entrants of [10_000, 100]) {
        const backend = await openSqlite(join(folder, `${entrants}.sqlite`));
        await withEntrants(await depsOf(backend), entrants);
        // Opened afresh, so that no entrant is cached.
        sides.push({ entrants, backend, deps: await depsOf(backend), times: [] });
      }
      for (let sample = 0; sample < SAMPLES; sample++) {
        for (const { entrants, deps, times } of sides) {
          times.push(await timed(() => guess(deps, actorOf((sample * entrants) / SAMPLES), 500)));
        }
      }
      await Promise.all(sides.map(({ backend }) => backend.close()));
      const [ours, theirs] = sides.map(({ times }) => percentile(times, 0.5) * 1000);
      return [{ what: 'a guess with 10,000 entrants against 100, µs', ours, theirs, atMost: 1.5 }];
    }),

  'giveaway-end'() {
    const prepare = async ({ discord, channels: [{ guild }], cwd }) => {
      const backend = await openSqlite(join(cwd, 'data', 'guessbot.sqlite'));
      const deps = { ...(await depsOf(backend)), now: () => Date.now() - 59 * 60_000 };
      await withEntrants(deps, 10_000, { guildId: guild.id, channelId: discord.addChannel(guild).id });
      await backend.close();
      // The bot assumes that an entrant unknown to Discord has left the server and cannot win.
      for (let index = 0; index < 10_000; index++) discord.addUser('entrant', { id: actorOf(index).userId });
    };
    return inArena('guessbot', { servers: 5, prepare, ...LIKE_DISCORD }, async (arena) => {
      let isWon = false;
      arena.discord.on('shown', ({ message }) => (isWon ||= message.content.includes('wins the giveaway')));
      const players = await startPlayers(arena, 1);
      const move = (player, value) => player.slash(`/guess number value:${value}`);
      const [waits] = await Promise.all([
        waitsOf(players, { seconds: 15, move }),
        sleep(1000).then(() => arena.setClock(Date.now() + 60_000)),
      ]);
      const ours = isWon ? Math.max(...waits) : Number.POSITIVE_INFINITY;
      return [
        { what: 'the longest wait as a giveaway of 10,000 ends, against 1 s, ms', ours, theirs: 1000, atMost: 1 },
      ];
    });
  },

  midnight() {
    // Tomorrow, so that the real midnight cannot come first.
    const day = Math.floor(Date.now() / DAY_MS) + 1;
    const prepare = async ({ channels, cwd }) => {
      const backend = await openDatabase(`sqlite://${join(cwd, 'data', 'guessbot.sqlite')}`);
      await backend.write(new Map(channels.flatMap((channel) => recordsAtMidnight(channel, day))));
      await backend.close();
    };
    return inArena(
      'guessbot',
      { servers: DIGESTS, prepare, env: { AHEAD_MS: (day + 1) * DAY_MS - 60_000 - Date.now() }, ...LIKE_DISCORD },
      async (arena) => {
        const players = await startPlayers({ ...arena, channels: arena.channels.slice(0, 50) }, 1);
        let digests = 0;
        arena.discord.on(
          'shown',
          ({ message }) => (digests += Boolean(message) && message.content.includes('Server streak')),
        );
        const { discord } = arena;
        const [{ guild }] = arena.channels.slice(-1);
        discord.addBotRole(guild);
        discord.addRole(guild);
        const channel = discord.addChannel(guild);
        const entrant = discord.member(discord.addUser('entrant'), channel);
        const staff = discord.addRole(guild, {
          name: 'Staff',
          position: 3,
          permissions: PermissionFlagsBits.ManageRoles,
        });
        await arena.setClock((day + 1) * DAY_MS - 50_000);
        discord.on('shown', (shown) => {
          if (shown.channel !== channel) return;
          if (shown.modal) entrant.submit(shown, '1');
          else if (shown.interaction?.command) entrant.press(shown.message, 'Guess');
        });
        await arena
          .player(channel, { isModerator: true, roles: [staff] })
          .slash('/guess-mod giveaway prize:Nitro max:1000000 minutes:1 role:@Winner');
        await sleep(1000);
        let roleAt = Number.POSITIVE_INFINITY;
        discord.on('roleChanged', () => (roleAt = performance.now()));
        await arena.setClock((day + 1) * DAY_MS);
        const [start, waits] = [performance.now(), []];
        while (digests < DIGESTS && performance.now() - start < 300_000) {
          waits.push(...(await waitsOf(players, { seconds: 10, thinkMs: 3000, from: waits.length })));
        }
        const seconds = ((performance.now() - start) / 1000).toFixed(0);
        const ours = digests === DIGESTS ? percentile(waits, 0.95) : Number.POSITIVE_INFINITY;
        return [
          { what: `p95 wait during ${digests} digests (${seconds} s), against 1 s, ms`, ours, theirs: 1000, atMost: 1 },
          {
            what: "from a giveaway's deadline to its role, against 5 s, ms",
            ours: roleAt - start - 10_000,
            theirs: 5000,
            atMost: 1,
          },
          { what: '429s drawn, against 1', ours: arena.limited, theirs: 1, atMost: 0.5 },
        ];
      },
    );
  },
};
