import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { inArena, percentile } from './arena.mjs';

export const LIKE_DISCORD = { rateLimits: true, roundTripMs: 50 };
const START_WIDE_ROUND = '/guess start custom max:1000000000';

const bothBots = async (world, measure) => [
  await inArena('guessbot', world, measure),
  await inArena('baseline', world, measure),
];

export async function startPlayers(arena, perChannel) {
  const players = [];
  for (const channel of arena.channels)
    players.push(...Array.from({ length: perChannel }, () => arena.player(channel)));
  for (let at = 0; at < players.length; at += 20) {
    await Promise.all(players.slice(at, at + 20).map((player) => player.slash(START_WIDE_ROUND)));
  }
  return players;
}

/** Each player thinks, guesses and waits for the answer, until time is up. Guesses count up from 1, so they miss. */
export async function waitsOf(players, { seconds, thinkMs, from = 0, move = (player, guess) => player.say(guess) }) {
  const [waits, end] = [[], performance.now() + seconds * 1000];
  let guess = from;
  const play = async (player) => {
    for (;;) {
      if (thinkMs) await sleep(thinkMs * (0.5 + Math.random()));
      const start = performance.now();
      if (start > end) return;
      await move(player, ++guess);
      waits.push(performance.now() - start);
    }
  };
  await Promise.all(players.map(play));
  return waits;
}

function waitScenario({ servers, share, target, thinkMs, setUpPlayers, move }) {
  return async () => {
    const [ours, theirs] = await bothBots({ servers, ...LIKE_DISCORD }, async (arena) => {
      const wait = percentile(await waitsOf(await setUpPlayers(arena), { seconds: 15, thinkMs, move }), share);
      return { wait, limited: arena.limited };
    });
    const what = `p${share * 100} wait, ms (429s drawn: ${ours.limited})`;
    return [{ what, ours: ours.wait, theirs: theirs.wait, atMost: target }];
  };
}

/** Racers guess at random in the last range that they saw. Resolves to how long the winner waited for the result. */
async function playBigRace(arena, count) {
  const { discord, channels } = arena;
  await arena.player(channels[0]).slash('/guess race max:1000000');
  const typedAt = new Map();
  let [low, high, waitMs] = [1, 1_000_000];
  discord.on('shown', ({ message }) => {
    const text = message.content.replace(/[*,]/g, '');
    const [, secret] = /wins the race.*was (\d+)/.exec(text) ?? [];
    if (secret) waitMs = performance.now() - typedAt.get(Number(secret));
    else [, low, high] = [...text.matchAll(/(\d+)–(\d+)/g)].at(-1).map(Number);
  });
  const race = async (member) => {
    for (await sleep(2000 * Math.random()); waitMs === undefined; await sleep(2000 * (0.5 + Math.random()))) {
      const guess = randomInt(low, high + 1);
      if (!typedAt.has(guess)) typedAt.set(guess, performance.now());
      member.type(String(guess));
    }
  };
  await Promise.all(Array.from({ length: count }, () => race(discord.member(discord.addUser('racer'), channels[0]))));
  return waitMs;
}

/** Sends chat from ever new members, one in ten a bare number, and waits for a guess behind each thousand. */
async function chat(arena, probe, from, to) {
  const { discord, channels } = arena;
  for (let sent = from + 1; sent <= to; sent++) {
    const member = discord.member(
      { id: discord.world.nextId(), username: 'someone' },
      channels[sent % channels.length],
    );
    member.type(sent % 10 === 0 ? '7' : 'is anyone around for a game later tonight?');
    if (sent % 1000 === 0) await probe.say(sent / 1000);
  }
}

async function withProbe(arena) {
  const probe = arena.player(arena.channels[0]);
  await probe.slash(START_WIDE_ROUND);
  return probe;
}

export const SPEED = {
  quiet: waitScenario({
    servers: 5,
    share: 0.5,
    target: 1.2,
    thinkMs: 2500,
    setUpPlayers: (arena) => startPlayers(arena, 1),
  }),

  crowd: waitScenario({
    servers: 1,
    share: 0.95,
    target: 0.1,
    thinkMs: 2000,
    setUpPlayers: (arena) => startPlayers(arena, 25),
  }),

  race: waitScenario({
    servers: 1,
    share: 0.95,
    target: 0.1,
    thinkMs: 2000,
    move: (player, guess) => player.sayInRace(guess),
    async setUpPlayers(arena) {
      const players = Array.from({ length: 25 }, () => arena.player(arena.channels[0]));
      await players[0].slash('/guess race max:1000000');
      return players;
    },
  }),

  async 'big-race'() {
    const results = [];
    for (const racers of [250, 1000]) {
      const ours = await inArena('guessbot', { servers: 1, ...LIKE_DISCORD }, (arena) => playBigRace(arena, racers));
      results.push({
        what: `from the winning guess to the result among ${racers}, against 3 s, ms`,
        ours,
        theirs: 3000,
        atMost: 1,
      });
    }
    return results;
  },

  servers: waitScenario({
    servers: 400,
    share: 0.95,
    target: 0.1,
    thinkMs: 3000,
    setUpPlayers: (arena) => startPlayers(arena, 1),
  }),

  async rate() {
    // By command, since both bots hold channel messages to Discord's global limit.
    const pace = { seconds: 8, move: (player, guess) => player.slash(`/guess number value:${guess}`) };
    const runs = [];
    for (let run = 0; run < 3; run++) {
      runs.push(
        await bothBots(
          { servers: 100 },
          async (arena) => (await waitsOf(await startPlayers(arena, 1), pace)).length / 8,
        ),
      );
    }
    const [ours, theirs] = runs.sort((a, b) => a[0] / a[1] - b[0] / b[1])[1];
    return [{ what: 'guesses a second, median of three', ours, theirs, atLeast: 0.7 }];
  },

  async chatter() {
    const [ours, theirs] = await bothBots({ servers: 500 }, async (arena) => {
      const probe = await withProbe(arena);
      const before = await arena.usage();
      await chat(arena, probe, 0, 60_000);
      const after = await arena.usage();
      return { cpuMs: after.cpuMs - before.cpuMs, rssMb: after.rssMb };
    });
    return [
      { what: 'processor time, ms', ours: ours.cpuMs, theirs: theirs.cpuMs, atMost: 0.7 },
      { what: 'resident memory, MB', ours: ours.rssMb, theirs: theirs.rssMb, atMost: 0.7 },
    ];
  },

  'chat-memory': () =>
    inArena('guessbot', { servers: 500 }, async (arena) => {
      const probe = await withProbe(arena);
      await chat(arena, probe, 0, 250_000);
      const early = await arena.usage(true);
      await chat(arena, probe, 250_000, 1_000_000);
      const late = await arena.usage(true);
      return [
        { what: 'heap at 1,000,000 against 250,000, MB', ours: late.heapMb, theirs: early.heapMb, atMost: 1.1 },
        { what: 'resident memory, likewise, MB', ours: late.rssMb, theirs: early.rssMb, atMost: 1.1 },
      ];
    }),
};
