// Moderation, and erasing a member.

import { mustEqual } from '../checks/breach.ts';
import { MINUTE } from '../time.ts';
import { privately, refusal } from './answers.ts';
import { callOffDuel, callOffInvitation, invitationFrom, rivalOf, winDuel } from './duels.ts';
import { callOffGiveaway, closeGiveaway, entrantsOf, entryOf, isBeingDrawn, mayReopen, reopen } from './giveaways.ts';
import { freeChannel } from './matches.ts';
import { callOffRace } from './races.ts';
import { closeIdleRound, loseOldIdleDaily, scoreRound } from './round-endings.ts';

const done = (what, member) => privately((t) => t.done[what](`@${member}`));

const CALL_OFF = { race: callOffRace, invitation: callOffInvitation, duel: callOffDuel, giveaway: callOffGiveaway };

function stopMatchNow(server, match) {
  CALL_OFF[match.kind](server, match, 'stopped');
  server.reached('games stopped');
  return privately((t) => t.admin.matchStopped);
}

const isModsDuel = ({ member }, { kind, players }) => member === 'mod' && kind === 'duel' && players.includes('mod');

const stopUnlessOwnDuel = (server, act, match) =>
  isModsDuel(act, match) ? refusal('own-duel') : stopMatchNow(server, match);

export function stopInChannel(server, act) {
  const { match, giveaway, standing } = server.channel(act.channel);
  if (!giveaway) return match ? stopUnlessOwnDuel(server, act, match) : refusal('no-match-to-stop');
  if (!match && isBeingDrawn(server, giveaway)) return refusal('being-drawn');
  const entrants = entrantsOf(giveaway).length;
  if (entrants === 0 && !giveaway.restored && !match && !standing) return stopMatchNow(server, giveaway);
  const { id, host } = giveaway;
  const hostsButtons = host === act.member ? [`draw:${id}`, mayReopen(server, giveaway) && `reopen:${id}`] : [];
  return privately((t) => [match && t.giveaway.stopWhich, t.giveaway.stopQuestion, t.giveaway.entrants(entrants)], {
    buttons: [`call-off:${id}`, ...hostsButtons, match && `stop:${match.id}`],
    hasNoOtherButtons: true,
  });
}

export function stopMatchByButton(server, act) {
  const { match } = server.channel(act.channel);
  if (match?.id !== act.args[0]) return refusal('game-over');
  server.reached('matches stopped beside a giveaway');
  return stopUnlessOwnDuel(server, act, match);
}

export function answerStopQuestion(server, act) {
  const { giveaway } = server.channel(act.channel);
  if (giveaway?.id !== act.args[0]) return refusal('game-over');
  if (isBeingDrawn(server, giveaway)) return refusal('being-drawn');
  if (act.name === 'call-off') return stopMatchNow(server, giveaway);
  if (act.name === 'reopen') return reopen(server, giveaway);
  giveaway.isEarly ||= server.now < (giveaway.restored ? giveaway.ownDeadline : giveaway.dueAt);
  Object.assign(giveaway, { restored: undefined, dueAt: server.now });
  return privately((t) => t.giveaway.closed);
}

function dropRound(member, which) {
  if (member[which]) member[which].isOver = true;
  member[which] = undefined;
}

export function stopMember(server, name) {
  const member = server.member(name);
  loseOldIdleDaily(server, member);
  const invitation = invitationFrom(server, name);
  if (invitation) callOffInvitation(server, invitation, 'stopped');
  if (!member.round && !member.idleDaily)
    return invitation ? done('invitation-stopped', name) : refusal('no-round-to-stop');
  dropRound(member, member.round ? 'round' : 'idleDaily');
  return done('round-stopped', name);
}

export function remove(server, name) {
  server.boards.remove(name);
  server.digests.remove(name);
  server.roles.followBoard();
  return done('member-removed', name);
}

/** `why` is 'blocked', 'forgotten' or 'erased'. A block ends games unscored, and the other two give them up. */
function withdraw(server, name, why) {
  const member = server.member(name);
  for (const giveaway of why === 'blocked' ? [] : server.giveaways)
    giveaway.entries.set(name, { ...entryOf(giveaway, name), guesses: [] });
  for (const match of server.matches.toSorted((a, b) => a.id.localeCompare(b.id))) {
    if (!match.players.includes(name)) continue;
    if (match.kind === 'race') match.players = match.players.filter((player) => player !== name);
    else if (match.kind === 'invitation')
      callOffInvitation(server, match, why === 'forgotten' ? 'withdrawn' : 'stopped');
    else if (why === 'blocked') callOffDuel(server, match, 'stopped');
    else winDuel(server, match, rivalOf(match, name), 'quit');
  }
  for (const which of ['round', 'idleDaily']) {
    if (member[which] && why !== 'blocked') scoreRound(server, member[which], 'quit');
    dropRound(member, which);
  }
  Object.assign(member, { offer: undefined, timedOut: undefined });
}

export function listBlocked(server) {
  const names = server.members.filter(({ isBlocked }) => isBlocked).map(({ name }) => `@${name}`);
  const check = ({ text }) => mustEqual(new Set(text.match(/@\w+/g)), new Set(names), 'the wrong members are blocked');
  return privately((t) => t.log.blocked(names.length), { check });
}

export function block(server, name, act) {
  if (server.matches.some((match) => isModsDuel(act, match) && match.players.includes(name)))
    return refusal('own-duel');
  loseOldIdleDaily(server, server.member(name));
  withdraw(server, name, 'blocked');
  server.member(name).isBlocked = true;
  return done('member-blocked', name);
}

export function unblock(server, name) {
  if (!server.member(name).isBlocked) return refusal('not-blocked');
  server.member(name).isBlocked = false;
  return done('member-unblocked', name);
}

/** Forgetting keeps what the member has used up. */
export function forget(server, name, why = 'forgotten') {
  server.withdrawNotices(({ members }) => members?.includes(name));
  withdraw(server, name, why);
  for (const pair of server.lastLosses.keys()) if (pair.split(' ').includes(name)) server.lastLosses.delete(pair);
  server.roles.forget(name);
  remove(server, name);
  Object.assign(server.member(name), {
    lastRound: undefined,
    lastMode: undefined,
    played: 0,
    won: 0,
    longestStreak: 0,
  });
  server.reached('members forgotten');
  return privately((t) => t.forget.done, { erased: name });
}

/** Erasing also gives back what the member has used up. */
export function erase(server, name) {
  // The model does not follow every trace that a member may leave, but whoever has played has data for certain.
  const hasPlayed = server.member(name).lastMode !== undefined;
  forget(server, name, 'erased');
  Object.assign(server.member(name), { dailyDoneOn: undefined, mayInviteAt: 0 });
  server.boards.giveRoundsBack((_mode, member) => member === name);
  for (const pair of server.ratedDuels.keys()) if (pair.split(' ').includes(name)) server.ratedDuels.delete(pair);
  return { ...(hasPlayed ? done('member-erased', name) : privately(() => `@${name}`)), erased: name };
}

export function reset(server, mode) {
  server.boards.reset(mode);
  if ((mode ?? 'daily') === 'daily') server.digests.reset();
  server.roles.followBoard();
  return privately((t) => (mode ? t.admin.emptiedOne(t.modes[mode]) : t.admin.emptiedAll));
}

export function onChannelDeleted(server, name) {
  const channel = server.channel(name);
  channel.standing = undefined;
  if (channel.match?.kind === 'invitation')
    server.member(channel.match.players[0]).mayInviteAt = server.now + 5 * MINUTE;
  if (channel.match) freeChannel(server, channel.match);
  if (channel.giveaway) closeGiveaway(server, channel.giveaway);
  for (const round of server.rounds.filter((open) => open.channel === name)) closeIdleRound(server, round);
  for (const { idleDaily } of server.members) if (idleDaily?.channel === name) idleDaily.channel = undefined;
  if (server.digests.channel === name) server.digests.moveTo(undefined);
  server.allowedChannels = server.allowedChannels.filter((allowed) => allowed !== name);
  for (const change of server.roles.pending) change.channels = change.channels.filter((told) => told !== name);
  channel.withdraw(() => true);
  channel.isDeleted = true;
}
