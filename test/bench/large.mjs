import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '../../dist/src/cli/database.js';
import { withFormat } from '../../dist/src/store/backend.js';
import { inArena, inTempFolder } from './arena.mjs';

const SERVERS = 25_000;
const IDLE_MS = 20_000;

async function seed(url, channels) {
  const backend = await openDatabase(url);
  const guild = withFormat({ timeZone: 'UTC', allowedChannels: [], eras: {} });
  await backend.write(new Map(channels.map((channel) => [`${channel.guild.id}:live:guild:`, guild])));
  await backend.close();
}

/** A Redis behind a relay, which counts each request that follows an answer as a round trip, and can delay it. */
export function withMeteredRedis(work) {
  return inTempFolder(async (cwd) => {
    const redis = spawn('redis-server', ['--port', '0', '--unixsocket', join(cwd, 'socket'), '--save', ''], { cwd });
    await new Promise((resolve) => redis.stdout.on('data', (text) => /ready to accept/i.test(text) && resolve()));
    const meter = { trips: 0, isAnswered: true };
    const relay = createServer({ noDelay: true }, (client) => {
      const server = connect(join(cwd, 'socket'));
      client.on('data', () => Object.assign(meter, { trips: meter.trips + meter.isAnswered, isAnswered: false }));
      server.on('data', () => Object.assign(meter, { isAnswered: true }));
      for (const socket of [client, server]) socket.on('error', () => {});
      client.on('data', (bytes) =>
        meter.delayMs ? setTimeout(() => server.write(bytes), meter.delayMs) : server.write(bytes),
      );
      server.pipe(client);
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    try {
      return await work(`redis://127.0.0.1:${relay.address().port}`, meter);
    } finally {
      relay.close();
      redis.kill();
    }
  });
}

function heapWith(servers) {
  const prepare = ({ discord, channels }) => {
    for (const { guild } of channels) {
      for (let more = 1; more < 30; more++) discord.addChannel(guild);
      for (let more = 1; more < 25; more++) discord.addRole(guild);
    }
  };
  return inArena('guessbot', { servers, prepare }, async (arena) => (await arena.usage(true)).heapMb);
}

export const LARGE = {
  startup: () =>
    withMeteredRedis((url, meter) => {
      const env = { DATABASE_URL: url, SHARD_COUNT: '10', SHARD_IDS: '0' };
      const prepare = ({ channels }) => seed(url, channels).then(() => Object.assign(meter, { trips: 0 }));
      return inArena('guessbot', { servers: SERVERS, env, prepare }, () => [
        { what: 'Redis round trips for one shard of ten, against 1,000', ours: meter.trips, theirs: 1000, atMost: 1 },
      ]);
    }),

  idle: () => {
    const prepare = ({ channels, cwd }) => seed(`sqlite://${join(cwd, 'data', 'guessbot.sqlite')}`, channels);
    return inArena('guessbot', { servers: SERVERS, prepare }, async (arena) => {
      await arena.usage(true);
      const samples = [];
      // V8 compacts its heap once in the first minutes, which spoils one sample.
      while (samples.length < 3) {
        const before = await arena.usage();
        await sleep(IDLE_MS);
        samples.push((await arena.usage()).cpuMs - before.cpuMs);
      }
      return [
        { what: 'processor time when idle, in 20 s, ms', ours: Math.min(...samples), theirs: IDLE_MS, atMost: 0.01 },
      ];
    });
  },

  footprint: async () => {
    const ours = (((await heapWith(1100)) - (await heapWith(100))) * 1024) / 1000;
    return [{ what: 'heap for each server, against 100, KB', ours, theirs: 100, atMost: 1 }];
  },

  logins: () =>
    inArena(
      'guessbot',
      { servers: 3, shards: 3, loginsAtOnce: 1, roundTripMs: 50, waitsForReady: false },
      async (arena) => {
        const connected = () => arena.channels.filter(({ guild }) => arena.discord.gateway.isServing(guild));
        while (connected().length === 0) await sleep(10);
        const start = performance.now();
        await arena.player(connected()[0]).slash('/guess start hard');
        const ours = performance.now() - start;
        return [{ what: "the first of three shards' first answer, against 3 s, ms", ours, theirs: 3000, atMost: 1 }];
      },
    ),
};
