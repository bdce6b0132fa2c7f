import { join } from 'node:path';
import { showBoard } from '../../dist/src/actions/highscores.js';
import { guessByCommand } from '../../dist/src/actions/moves.js';
import { startRound } from '../../dist/src/actions/start.js';
import { openSqlite } from '../../dist/src/store/adapters/sqlite.js';
import { backupText, readBackup, restoreInto } from '../../dist/src/store/backup.js';
import { Store } from '../../dist/src/store/store.js';
import { inTempFolder, percentile } from './arena.mjs';

const GUILD = '400000000000000000';
const SAMPLES = 500;
const SECRET = 50;
const dice = { pick: () => SECRET, salt: () => '0'.repeat(32) };

export function actorOf(index) {
  const userId = String(10n ** 17n + BigInt(index));
  return { guildId: GUILD, channelId: '1', userId, name: `member ${index}`, eventId: userId };
}

export const depsOf = async (backend) => ({
  store: await Store.open(backend),
  now: Date.now,
  dice,
  uptimeIn: () => ({}),
  lastConfirmedAt: () => 0,
  roundTimeoutMs: 600_000,
});
const guess = (deps, actor, value) => guessByCommand(deps, actor, { kind: 'number', value });

/** A store in which every member has won a round, and no game is open. */
export async function filled(path, members) {
  const backend = await openSqlite(path);
  const deps = await depsOf(backend);
  for (let from = 0; from < members; from += 100) {
    const actors = Array.from({ length: 100 }, (_, offset) => actorOf(from + offset));
    await Promise.all(
      actors.flatMap((actor) => [
        startRound(deps, actor, 'easy', 0),
        ...[1, 2, SECRET].map((value) => guess(deps, actor, value)),
        deps.store.transact(GUILD, (tx) => tx.delete('offer', actor.userId)),
      ]),
    );
  }
  return backend;
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The longest time in milliseconds for which the process could do nothing else during `work`. */
export async function longestBlock(work) {
  let [last, longest] = [performance.now(), 0];
  const look = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(look, 1);
  await work();
  clearInterval(timer);
  look();
  return longest;
}

async function* linesOf(chunks) {
  for (const chunk of chunks) yield* chunk.split('\n');
}

async function copyTimes(backend, path, members) {
  const chunks = [];
  const backupMs = await timed(async () => {
    for await (const chunk of backupText(backend, { begunAt: 0, warn: console.error })) chunks.push(chunk);
  });
  const target = await openSqlite(path);
  const restoreMs = await timed(() =>
    restoreInto(
      target,
      readBackup(linesOf(chunks), () => {}),
    ),
  );
  await target.close();
  return { backup: (backupMs * 1000) / members, restore: (restoreMs * 1000) / members };
}

export const GROWTH = {
  growth: () =>
    inTempFolder(async (folder) => {
      const sides = [];
      for (const members of [100_000, 1000]) {
        const backend = await filled(join(folder, `${members}.sqlite`), members);
        // Opened afresh, so that no member is cached.
        sides.push({ members, backend, deps: await depsOf(backend), guess: [], win: [], highscores: [] });
      }
      for (let sample = 0; sample < SAMPLES; sample++) {
        for (const side of sides) {
          const { deps, members } = side;
          const [player, reader] = [0, 1].map((offset) => actorOf((sample * members) / SAMPLES + offset));
          await startRound(deps, player, 'easy', 0);
          side.guess.push(await timed(() => guess(deps, player, 1)));
          side.win.push(await timed(() => guess(deps, player, SECRET)));
          side.highscores.push(await timed(() => showBoard(deps, reader, 'easy')));
        }
      }
      await Promise.all(sides.map(({ backend }) => backend.close()));
      return ['guess', 'win', 'highscores'].map((action) => {
        const [ours, theirs] = sides.map((side) => percentile(side[action], 0.5) * 1000);
        return { what: `${action} with 100,000 members against 1,000, µs`, ours, theirs, atMost: 1.5 };
      });
    }),

  backup: () =>
    inTempFolder(async (folder) => {
      const times = [];
      for (const members of [100_000, 10_000]) {
        const backend = await filled(join(folder, `${members}.sqlite`), members);
        times.push(await copyTimes(backend, join(folder, `${members}-copy.sqlite`), members));
        await backend.close();
      }
      return ['backup', 'restore'].map((step) => {
        const [ours, theirs] = times.map((time) => time[step]);
        return { what: `${step} of 100,000 members against 10,000, µs each`, ours, theirs, atMost: 1.5 };
      });
    }),
};
