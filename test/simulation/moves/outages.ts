// Stops and kills of the bot.

import { holdGiveaways } from '../model/giveaways.ts';
import { SECOND } from '../time.ts';

/** Where a kill falls: whether the first write takes effect, and whether the bot dies before it can say anything. */
export const KILLS = {
  'before saving': { takesEffect: false, succeeds: false, isSilent: true },
  'between saving and posting': { isSilent: true },
  'between posting and recording that': {},
};

/** A post does not hang for minutes, nor through an outage. */
export async function catchUp(run) {
  if (!run.stage.faults.isSlow) return;
  run.stage.faults.catchUp();
  await run.stage.settle();
  run.check();
}

/** Kills the bot and starts it again at once. Any post that was hanging still reaches Discord. */
export async function killBot(run) {
  const { stage } = run;
  const { backend, faults } = stage;
  backend.writesLeft = 0;
  faults.isBotDead = true;
  faults.catchUp();
  await stage.bot.stop();
  stage.recorder.add({ type: 'killed' });
  run.world.reached('kills');
  backend.writesLeft = Infinity;
  faults.isBotDead = false;
  await stage.startBot();
}

export async function killNow(run, { isBusy = false } = {}) {
  await killBot(run);
  run.check({ isBusy });
  for (const server of run.servers) server.noteOutage();
}

/** Kills the bot during this tick if the tick saves anything. Otherwise the kill waits for a later one. */
export async function tickAndKill(run) {
  const { stage } = run;
  const { backend, faults } = stage;
  const { takesEffect = true, isSilent } = KILLS[run.nextMishap];
  const { roleStatus } = faults;
  // If a notice is waiting, the first write may record that it was posted. The model could not tell, so none is made.
  const isPosting = run.servers.some(({ channels }) =>
    channels.some(({ waiting }) => waiting.some((item) => item.isNotice)),
  );
  const writes = Number(takesEffect && !isPosting);
  Object.assign(backend, { writesLeft: writes, onWritten: () => Object.assign(faults, { isBotDead: isSilent }) });
  faults.roleStatus = 502;
  await stage.tick();
  const hasWritten = backend.writesLeft < writes;
  Object.assign(backend, { writesLeft: Infinity, onWritten: undefined });
  faults.roleStatus = roleStatus;
  if (hasWritten) {
    run.nextMishap = undefined;
    await killBot(run);
  }
  await run.tick({ mayBeCutShort: hasWritten });
}

export async function restart(run, seconds, fromBackup) {
  const { stage } = run;
  await catchUp(run);
  await stage.bot.stop();
  stage.recorder.add({ type: 'stopped' });
  run.check();
  run.setClock(stage.now + seconds * SECOND);
  if (fromBackup) {
    await stage.restoreBackup();
    for (const server of run.servers) holdGiveaways(server);
  }
  await stage.startBot();
  for (const server of run.servers) server.noteOutage();
  run.world.reached(fromBackup ? 'backups restored' : 'restarts');
  await run.tick();
}
