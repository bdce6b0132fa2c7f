import { duelsThatMayPause, earliestCallOff, momentsOf } from '../model/deadlines.ts';
import { MINUTE, SECOND } from '../time.ts';
import { catchUp, KILLS, tickAndKill } from './outages.ts';

/** The next time at which anything may happen, up to `end`. */
export const nextMoment = (run, end) => Math.min(Math.max(end, run.stage.now), ...run.servers.flatMap(momentsOf));

/** Goes from deadline to deadline, as a bot that ticks all the time would meet them. */
export async function skipTo(run, end) {
  if (end - run.stage.now > MINUTE) await catchUp(run);
  do {
    run.setClock(nextMoment(run, end));
    await (KILLS[run.nextMishap] ? tickAndKill(run) : run.tick());
  } while (run.stage.now < end);
}

export function skipToTurn(run, seconds, turn) {
  const { calendar } = run.servers[0];
  return skipTo(run, (turn === 'Monday' ? calendar.weekEndsAt : calendar.dayEndsAt) - seconds * SECOND);
}

/** Moves the clock on with no tick, so that the next move comes before the bot has noticed. */
export async function drift(run, ms) {
  run.setClock(run.stage.now + ms);
  // A move itself notices that a paused duel has run out, and the model could not tell whether it had.
  const mayBeCalledOff = (server) =>
    duelsThatMayPause(server).some((duel) => earliestCallOff(server, duel) <= server.now);
  if (run.servers.some(mayBeCalledOff)) await run.tick();
}
