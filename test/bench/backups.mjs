import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackupFolder } from '../../dist/src/cli/backups/folder.js';
import { openDatabase } from '../../dist/src/cli/database.js';
import { ALL_GUILDS } from '../../dist/src/store/keys.js';
import { inArena, inTempFolder } from './arena.mjs';
import { filled } from './growth.mjs';
import { withMeteredRedis } from './large.mjs';
import { startPlayers } from './speed.mjs';

const MEMBERS = 100_000;
const PLAYERS = 5;
const QUIET_MS = 4000;

/** Stores copies of one member who has won a round, spread evenly over the servers. */
async function seed(url, channels, cwd) {
  const sample = await filled(join(cwd, 'sample.sqlite'), 100);
  const [, member] = (await sample.page(ALL_GUILDS, 1000)).find(([key]) => key.includes(':member:'));
  await sample.close();
  const backend = await openDatabase(url);
  const keyOf = (index) => `${channels[index % channels.length].guild.id}:member:${10n ** 17n + BigInt(index)}`;
  for (let from = 0; from < MEMBERS; from += 1000) {
    await backend.write(new Map(Array.from({ length: 1000 }, (_, offset) => [keyOf(from + offset), member])));
  }
  await backend.close();
}

/** Plays without a backup and then during one. Resolves to how much longer the longest wait was, and what else grew. */
function playDuringBackup(url, servers) {
  return inTempFolder((BACKUP_DIR) => {
    const folder = new BackupFolder({ DATABASE_URL: url, BACKUP_DIR });
    // A backup of this moment keeps the next one from being due until the clock is moved.
    mkdirSync(folder.path, { recursive: true });
    writeFileSync(folder.fileFor(Date.now()), JSON.stringify({ guessbot: 'backup', begunAt: new Date() }));
    const env = { DATABASE_URL: url, BACKUP_DIR, ROUND_TIMEOUT_SECONDS: '86400' };
    const prepare = ({ channels, cwd }) => seed(url, channels, cwd);
    return inArena('guessbot', { servers, env, prepare }, async (arena) => {
      const channels = arena.channels.slice(0, PLAYERS);
      const players = await startPlayers({ ...arena, channels }, PLAYERS / channels.length);
      let [guess, failed] = [0, 0];
      arena.discord.on('shown', ({ message }) => (failed += message.content.split('may not have counted').length - 1));
      async function longestWaitUntil(isOver) {
        let longest = 0;
        const play = async (player) => {
          while (!(await isOver())) {
            await sleep(200 * (0.5 + Math.random()));
            const start = performance.now();
            await player.say(++guess);
            longest = Math.max(longest, performance.now() - start);
          }
        };
        await Promise.all(players.map(play));
        return longest;
      }
      const playFor = (ms, end = performance.now() + ms) => longestWaitUntil(() => performance.now() > end);

      await playFor(QUIET_MS);
      const quietMs = await playFor(QUIET_MS);
      const [before, dueAt] = [await arena.usage(), Date.now() + 3_600_000];
      arena.setClock(dueAt);
      const busyMs = await longestWaitUntil(async () => (await folder.newest()).begunAt >= dueAt - 1000);
      return {
        longerMs: busyMs - quietMs,
        grownMb: (await arena.usage()).peakMb - before.rssMb,
        failed,
        guesses: guess,
      };
    });
  });
}

const row = (what, ours, theirs) => ({ what, ours, theirs, atMost: 1 });

export const BACKUPS = {
  'backup-play': async () => {
    const sqlite = await inTempFolder((folder) => playDuringBackup(`sqlite://${folder}/store.sqlite`, 1));
    const spread = await withMeteredRedis((url) => playDuringBackup(url, 1000));
    const { longerMs, grownMb, failed, guesses } = await withMeteredRedis((url) => playDuringBackup(url, 1));
    const cost = `${longerMs.toFixed(0)} ms longer, ${grownMb.toFixed(0)} MB more`;
    return [
      row('SQLite, the longest wait grew, against 100, ms', sqlite.longerMs, 100),
      row('SQLite, memory grew, against 60, MB', sqlite.grownMb, 60),
      row('Redis with 1,000 servers, the longest wait grew, against 500, ms', spread.longerMs, 500),
      { what: `Redis with one server (${cost}), guesses judged`, ours: guesses - failed, theirs: guesses, atLeast: 1 },
    ];
  },
};
