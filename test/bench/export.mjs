import { join } from 'node:path';
import { exportBoards } from '../../dist/src/actions/boards.js';
import { showStatus } from '../../dist/src/actions/status.js';
import { dayAt, weekOf } from '../../dist/src/game/calendar.js';
import { BOARD_IDS } from '../../dist/src/steps/boards.js';
import { csvOf } from '../../dist/src/views/export.js';
import { inTempFolder } from './arena.mjs';
import { actorOf, depsOf, filled, longestBlock, timed } from './growth.mjs';

/** Fills every board and every past week, with a different member in each place. */
function fillBoards(tx) {
  const today = dayAt({ timeZone: 'UTC' }, Date.now());
  const week = weekOf(today);
  let members = 0;
  const rows = (length, fields) =>
    Array.from({ length }, (_, index) => ({ userId: actorOf(members++).userId, score: 100, ...fields(index) }));
  for (const id of BOARD_IDS) {
    const past =
      id.endsWith('-week') &&
      rows(156, (index) => ({ place: 1 + (index % 3), week: week - 1 - Math.floor(index / 3) }));
    tx.put('board', id, { rows: rows(100, () => ({ wonOn: today })), ...(past && { week, past }) });
  }
}

export const EXPORT = {
  export: () =>
    inTempFolder(async (folder) => {
      const backend = await filled(join(folder, 'export.sqlite'), 3000);
      const [admin, member] = [actorOf(2998), actorOf(2999)];
      await (await depsOf(backend)).store.transact(admin.guildId, fillBoards);
      // Opened afresh, so that no member is cached.
      const deps = await depsOf(backend);
      let [waitMs, rows] = [0, 0];
      const blockMs = await longestBlock(async () => {
        const exporting = exportBoards(deps, admin).then(({ places }) => csvOf(places).split('\n').length - 2);
        waitMs = await timed(() => showStatus(deps, member));
        rows = await exporting;
      });
      await backend.close();
      return [
        { what: 'rows exported', ours: rows, theirs: 2792, atLeast: 1 },
        { what: 'the wait of a command behind it, against 200, ms', ours: waitMs, theirs: 200, atMost: 1 },
        { what: 'the longest block of the process, against 100, ms', ours: blockMs, theirs: 100, atMost: 1 },
      ];
    }),
};
