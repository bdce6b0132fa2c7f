// Sends members' moves to the bot, alone or together, with any mishap that is due.

import { watchPausedRound } from '../checks/store.ts';
import { matchToGuessIn } from '../model/which-game.ts';
import { actOf } from './acts.ts';
import { catchUp, KILLS, killNow } from './outages.ts';

/** What becomes of the first write, and whether the members who wait for it are told that the store failed. */
export const STORE_MISHAPS = {
  'refuses its next write': { takesEffect: false, succeeds: false },
  'makes its next write but reports a failure': { takesEffect: true, succeeds: false },
  'stalls at its next write': { isLate: true },
  'fails after its next write': { refusesLaterWrites: true },
};

/** Several moves, joined by " & ", arrive before the first of them is saved. */
export async function makeMoves(run, words) {
  const all = words.split(' & ').flatMap((move) => actOf(run.stage, move) || []);
  const acts = all.length > 1 ? all.filter((act) => act.way !== 'typed' || isAwaited(run, act)) : all;
  if (acts.length === 0) return;
  for (const { member } of acts) run.stage.named.get(member).hasLeft = false;
  if (acts.length > 1 || run.nextMishap) await sendWithWritesHeld(run, acts);
  else await sendOne(run, acts[0]);
}

/** Nobody types a number for a game whose card they cannot have seen yet. */
function isAwaited(run, act) {
  const server = run.serverOf(act.channel);
  return (
    act.name === 'number' && (server.member(act.member).round?.channel === act.channel || matchToGuessIn(server, act))
  );
}

/** `id` is given for a message that was typed earlier. */
export async function sendOne(run, act, id) {
  const { stage } = run;
  const { faults } = stage;
  const isTyped = act.way === 'typed';
  const replyFault = !isTyped && faults.nextReply !== 'unconfirmed' ? faults.nextReply : undefined;
  const mayWait = mayWaitIn(run, act);
  const checkPausedRound = watchPausedRound(stage, run.serverOf(act.channel), act);
  const sent = act.send(id);
  await stage.settle();
  checkPausedRound();
  if (!isTyped) faults.nextReply = undefined;
  if (run.isNextEventRepeated) {
    run.isNextEventRepeated = false;
    run.world.reached('events delivered twice');
    sent.deliver();
    await stage.settle();
  }
  run.follow({ ...act, id: id ?? sent.id, replyFault, mayWait });
  run.check();
  await run.tick();
}

function mayWaitIn(run, act) {
  const { waiting } = run.serverOf(act.channel).channel(act.channel);
  return (
    run.stage.faults.isSlow || waiting.some(({ isOptional }) => !isOptional) || run.stage.faults.nextPosts.size > 0
  );
}

async function sendWithWritesHeld(run, acts) {
  const { stage } = run;
  const { backend, faults } = stage;
  const mishap = acts.length > 1 && KILLS[run.nextMishap] ? undefined : run.nextMishap;
  const kill = KILLS[mishap];
  const { takesEffect = true, succeeds = true, isLate, refusesLaterWrites } = kill ?? STORE_MISHAPS[mishap] ?? {};
  const isLaterWriteSaved = succeeds && !(refusesLaterWrites || kill);
  if (refusesLaterWrites) acts.length = 1;
  if (mishap) await catchUp(run);
  const { isSlow, roleStatus } = faults;
  run.nextMishap = undefined;
  faults.nextReply = undefined;
  if (acts.length > 1) run.world.reached('moves that arrive together');

  // Posts are held too, so that the only writes are those of these moves.
  faults.slowDown();
  backend.hold();
  const sent = [];
  for (const act of acts) {
    const isBehindAWrite = backend.isHoldingAWrite;
    const { id } = act.send();
    await stage.deliver();
    // A challenge to oneself is refused without a transaction.
    const isWaiting = backend.isHoldingAWrite && act.options.opponent !== act.member;
    sent.push({
      ...act,
      id,
      mayWait: true,
      isUnsaved: isWaiting && (isBehindAWrite ? !isLaterWriteSaved : !takesEffect),
      isStoreFailing: isWaiting && (!succeeds || isLate),
      replyFault: isWaiting && kill?.isSilent ? 'killed' : undefined,
      isLastBeforeKill: Boolean(kill),
    });
  }
  const hasWritten = backend.isHoldingAWrite;
  if (mishap && hasWritten) faults.roleStatus = 502;
  if (kill?.isSilent && hasWritten) faults.isBotDead = true;
  if (!isLaterWriteSaved && succeeds && hasWritten) backend.writesLeft = 0;
  if (isLate && hasWritten) backend.runOutOfTime();
  backend.release({ takesEffect, succeeds });
  await stage.settle();
  if (!isSlow || mishap) faults.catchUp();
  await stage.settle();
  for (const act of sent) run.follow(act);

  faults.roleStatus = roleStatus;
  if (kill) await killNow(run, { isBusy: true });
  else if (mishap && hasWritten) {
    backend.writesLeft = Infinity;
    run.world.reached('store failures');
    for (const server of run.servers) server.noteOutage({ isCertain: false });
  }
  if (!kill) run.check({ isBusy: true });
  // After a failed write, the bot spends one tick on reloading the server, and acts on its deadlines in the next.
  if (mishap && !kill) await stage.tick();
  await run.tick();
}
