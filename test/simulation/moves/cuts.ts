// Times in which the running bot cannot hear a server, or cannot reach its store.

import { GatewayCloseCodes } from 'discord.js';
import { holdReconnection } from '../faults/reconnection.ts';
import { duelsThatMayPause, earliestCallOff, onStoreBack } from '../model/deadlines.ts';
import { SECOND } from '../time.ts';
import { actOf } from './acts.ts';
import { nextMoment } from './clock.ts';
import { catchUp } from './outages.ts';

/** Lets time pass while the bot cannot hear these servers. */
async function passUnheard(run, servers, connection, seconds) {
  const { stage } = run;
  const end = stage.now + seconds * SECOND;
  for (const server of servers) server.connection = connection;
  // Nobody can ask for a duel's status now. So the cut ends early if a duel could be called off with no post.
  const mayEndUnseen = (server, at) =>
    duelsThatMayPause(server).some(
      (duel) => earliestCallOff(server, duel) <= at + SECOND && !server.channel(duel.channel).canPost(at),
    );
  stage.faults.nextPosts.clear();
  while (stage.now < end) {
    const next = nextMoment(run, end);
    if (servers.some((server) => mayEndUnseen(server, next))) break;
    run.setClock(next);
    await run.tick();
  }
  run.setClock(stage.now + SECOND);
}

function hearAgain(servers) {
  for (const server of servers) {
    server.connection = 'up';
    server.noteOutage({ isOfProcess: false });
  }
}

/** `how` is 'is cut' or 'is half-open'. A number that was held up arrives with the replay, if the session resumes. */
export async function cutGateway(run, how, seconds, ending) {
  const { stage, servers } = run;
  const { gateway } = stage.discord;
  const isResumed = ending === 'resumes';
  const disconnect = () =>
    gateway.disconnect(isResumed ? GatewayCloseCodes.UnknownError : GatewayCloseCodes.SessionTimedOut);
  await catchUp(run);
  await stage.settle();
  let reconnect = how === 'is cut' && (await holdReconnection(disconnect));
  gateway.isSilent = !reconnect;
  await passUnheard(run, servers, reconnect ? 'cut' : 'half-open', seconds);
  reconnect ||= await holdReconnection(disconnect);
  gateway.isSilent = false;

  const { words, id } = run.heldUp ?? {};
  const act = words && actOf(stage, words);
  run.heldUp = undefined;
  act?.send(id);
  const isBack = ({ guildId }) => stage.bot.deps.uptimeIn({ guildId, channelId: '' }).connectedSince !== undefined;
  await reconnect(() => stage.until(() => servers.every(isBack), 'the bot reconnected'));
  await stage.settle();
  hearAgain(servers);
  if (act && isResumed) run.follow({ ...act, id, mayWait: true });
  run.check({ isBusy: true });
  run.world.reached('gateway cuts');
  run.world.reached(`gateway that ${how} and ${ending}`);
  await run.tick();
}

export async function makeServerUnavailable(run, seconds) {
  const { stage } = run;
  const [[guild], [server]] = [stage.guilds, run.servers];
  await catchUp(run);
  stage.discord.makeUnavailable(guild);
  await stage.settle();
  await passUnheard(run, [server], 'cut', seconds);
  stage.discord.invite(guild);
  await stage.settle();
  hearAgain([server]);
  run.world.reached('server outages');
  await run.tick();
}

export async function takeStoreDown(run, seconds) {
  const { stage } = run;
  await catchUp(run);
  // A post that left during the outage could not be recorded, and the model would not know when it was.
  if (run.servers.some(({ channels }) => channels.some(({ mutedUntil }) => mutedUntil >= stage.now))) return;
  await run.tick();
  const end = stage.now + seconds * SECOND;
  stage.backend.isDown = true;
  while (stage.now < end) {
    run.setClock(nextMoment(run, end));
    await stage.tick();
    run.check();
  }
  stage.backend.isDown = false;
  for (const server of run.servers) onStoreBack(server);
  run.setClock(stage.now + SECOND);
  run.world.reached('store outages');
  await run.tick();
}
