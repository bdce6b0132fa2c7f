import { setTimeout as sleep } from 'node:timers/promises';
import { inArena } from './arena.mjs';

export const LOGINS = {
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
