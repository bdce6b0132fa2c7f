// When games run out of time. Without an outage the model knows the exact second. After one, the rules leave the bot
// some room, so the model knows an earliest and a latest time. Between the two it asks /guess status.

import { MINUTE } from '../time.ts';
import { callOffDuel, callOffInvitation, expectResumption, rivalOf, winDuel } from './duels.ts';
import { checkGiveawayDeadline } from './giveaways.ts';
import { callOffRace, startStandingRaceIfDue } from './races.ts';
import { closeIdleRound, loseOldIdleDaily } from './round-endings.ts';

const FULL_TIME = { round: 10 * MINUTE, race: 10 * MINUTE, invitation: 2 * MINUTE, duel: MINUTE };
const LONGEST_PAUSE = 10 * MINUTE;

const timedGamesOf = (server) =>
  [...server.rounds, ...server.matches].filter(({ kind, isStanding }) => FULL_TIME[kind] && !isStanding);

const canBePaused = ({ kind, isButtonOnly }) => kind === 'duel' && !isButtonOnly;

/** The earliest and the latest time at which a game runs out, if nothing else happens. */
function limitsOf(server, game) {
  // A duel that began where the bot may not post does not depend on posts.
  const { failedAt, mutedUntil, mayHaveFailedAt } = game.isButtonOnly
    ? { failedAt: 0, mutedUntil: 0, mayHaveFailedAt: 0 }
    : server.channel(game.channel);
  const from = Math.max(game.playedAt, game.heldUpUntil ?? 0, server.outageEndedAt, failedAt, mutedUntil);
  const fullTime = FULL_TIME[game.kind];
  return { earliest: from + fullTime, latest: Math.max(from, server.mayHaveEndedAt, mayHaveFailedAt) + fullTime };
}

/** The earliest time at which a duel could be called off as unplayable. */
export const earliestCallOff = (server, duel) => (duel.mayBePausedSince ?? server.now) + LONGEST_PAUSE;

const latestCallOff = (server, { pausedBy }) => Math.max(pausedBy ?? Infinity, server.mayHaveStartedAt) + LONGEST_PAUSE;

export const duelsThatMayPause = (server) => server.matches.filter(canBePaused);

/** The times at which something may happen by itself, so that a skipping clock can stop at each. */
export function momentsOf(server) {
  const { calendar, digests, roles } = server;
  const watchesMidnight =
    digests.channel || roles.champion || calendar.connectedDays || server.members.some(({ idleDaily }) => idleDaily);
  return [
    timedGamesOf(server).map((game) => Object.values(limitsOf(server, game)).flatMap((at) => [at - 1000, at])),
    duelsThatMayPause(server).map((duel) => [
      duel.playedAt + MINUTE,
      duel.mayBePausedSince && earliestCallOff(server, duel),
      latestCallOff(server, duel),
    ]),
    server.giveaways.map(({ dueAt }) => dueAt),
    server.channels.map(({ standing, mutedUntil, waiting }) => [
      standing?.nextAt,
      mutedUntil,
      waiting.map(({ givenUpAt }) => givenUpAt),
    ]),
    [watchesMidnight && calendar.dayEndsAt, digests.waitsUntil],
  ]
    .flat(3)
    .filter((at) => at > server.now);
}

/** A game that was due while the store was down gets its full time again. */
export function onStoreBack(server) {
  for (const game of timedGamesOf(server)) {
    if (limitsOf(server, game).latest <= server.now) game.heldUpUntil = server.now;
  }
  server.noteOutage({ isCertain: false });
}

/**
 * Follows one tick. `hasEnded` finds out whether the bot has ended a game. If the bot was killed during the tick,
 * `mayBeCutShort` is set, and even a game that was due for certain may still be open.
 */
export async function followTick(server, hasEnded, mayBeCutShort) {
  const { now } = server;
  const isOver = async (game, { earliest, latest }) =>
    earliest <= now && ((latest <= now && !mayBeCutShort) || (await hasEnded(game)));

  for (const channel of server.channels) channel.withdraw((item) => item.givenUpAt <= now && !item.isOptional);
  for (const member of server.members) loseOldIdleDaily(server, member);
  // The order matters when two duels that share a player are forfeited together.
  const byDeadline = (a, b) =>
    a.playedAt - b.playedAt || server.world.idOf(a.channel).localeCompare(server.world.idOf(b.channel));
  for (const game of timedGamesOf(server).sort(
    (a, b) => (a.kind === 'round') - (b.kind === 'round') || (a.kind === 'round' ? 0 : byDeadline(a, b)),
  )) {
    if (canBePaused(game)) await checkDuel(server, game, isOver);
    else if (server.connection === 'up' && (await isOver(game, limitsOf(server, game)))) timeOut(server, game);
  }
  for (const giveaway of server.giveaways) checkGiveawayDeadline(server, giveaway);
  for (const channel of server.channels) startStandingRaceIfDue(server, channel);
  server.digests.checkMidnight();
}

function timeOut(server, game) {
  if (game.kind === 'round') closeIdleRound(server, game);
  else if (game.kind === 'race') callOffRace(server, game, 'idle');
  else if (game.kind === 'invitation') callOffInvitation(server, game, 'lapsed');
  else winDuel(server, game, rivalOf(game, game.turn), 'silence');
}

/** Silence forfeits a duel, unless an outage touched the turn. Then the duel is paused, for ten minutes at most. */
async function checkDuel(server, duel, isOver) {
  const { now, connection } = server;
  const { isClosed, isFailing } = server.channel(duel.channel);
  const deadline = duel.playedAt + MINUTE;
  const { earliest, latest } = limitsOf(server, duel);
  duel.wasClosedAtDeadline ||= isClosed && deadline <= now;
  const isInterrupted = earliest > deadline || duel.wasClosedAtDeadline || connection === 'cut';
  if (isInterrupted || latest > deadline || isClosed || isFailing) duel.mayBePausedSince ??= now;

  if (deadline <= now && connection === 'up' && !isInterrupted && !duel.pausedBy) {
    if (await isOver(duel, { earliest: deadline, latest: duel.mayBePausedSince ? Infinity : deadline }))
      return timeOut(server, duel);
  }
  if (!duel.mayBePausedSince) return undefined;
  if (deadline <= now && connection !== 'half-open') duel.pausedBy ??= now;
  if (await isOver(duel, { earliest: earliestCallOff(server, duel), latest: latestCallOff(server, duel) })) {
    server.reached('duels called off as unplayable');
    return callOffDuel(server, duel, 'unplayable');
  }
  return expectResumption(server, duel, { isOptional: !duel.pausedBy || connection !== 'up' });
}

/** After a restart in the middle of a tick, the new bot may already have idleDaily a duel. */
export function allowPauses(server) {
  for (const duel of duelsThatMayPause(server).filter(({ playedAt }) => playedAt < server.now)) {
    duel.mayBePausedSince ??= server.now;
    expectResumption(server, duel, { isOptional: true });
  }
}
