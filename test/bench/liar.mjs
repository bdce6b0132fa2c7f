import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { guessByCommand } from '../../dist/src/actions/moves.js';
import { startRound } from '../../dist/src/actions/start.js';
import { showRecap } from '../../dist/src/actions/stats.js';
import { dailyRules } from '../../dist/src/game/daily.js';
import { liarOpeningValue } from '../../dist/src/game/liar-grading.js';
import { openSqlite } from '../../dist/src/store/adapters/sqlite.js';
import { inTempFolder } from './arena.mjs';
import { actorOf, depsOf, longestBlock, timed } from './growth.mjs';

const ROUNDS = 50;
const A_SATURDAY = 2;

export const LIAR = {
  liar: () =>
    inTempFolder(async (folder) => {
      const backend = await openSqlite(join(folder, 'liar.sqlite'));
      const deps = await depsOf(backend);
      deps.dice = { ...deps.dice, pick: ({ high }) => high };
      const actors = Array.from({ length: ROUNDS }, (_, index) => actorOf(index));
      for (const [index, actor] of actors.entries()) {
        await startRound(deps, actor, 'liar', 0);
        for (let value = index; value <= index + 40; value += 4)
          await guessByCommand(deps, actor, { kind: 'number', value });
        await guessByCommand(deps, actor, { kind: 'number', value: 100 });
      }
      const before = process.memoryUsage.rss();
      const times = [];
      const blockMs = await longestBlock(async () => {
        for (const actor of actors) {
          times.push(await timed(() => showRecap(deps, actor)));
          // Each press of a button arrives in its own turn of the event loop.
          await setTimeout(2);
        }
      });
      liarOpeningValue(dailyRules(A_SATURDAY));
      const grownMb = (process.memoryUsage.rss() - before) / 2 ** 20;
      await backend.close();
      return [
        { what: 'the first recap, against 1 s, ms', ours: times[0], theirs: 1000, atMost: 1 },
        { what: 'the longest block of the process, against 100, ms', ours: blockMs, theirs: 100, atMost: 1 },
        {
          what: 'the slowest later recap, against 10 ms, µs',
          ours: Math.max(...times.slice(1)) * 1000,
          theirs: 10_000,
          atMost: 1,
        },
        { what: "memory with the weekend's table too, against 20, MB", ours: grownMb, theirs: 20, atMost: 1 },
      ];
    }),
};
