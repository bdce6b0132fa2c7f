// What races, invitations and duels have in common.

import { SECOND } from '../time.ts';
import { bold, refusal, refusalIfMuted, wrongChannel } from './answers.ts';

export function refusalToStartMatch(server, act) {
  const { standing, match } = server.channel(act.channel);
  if (standing) return refusal('channel-standing');
  if (match?.kind === 'invitation' && match.players[0] === act.member) return refusal('already-inviting');
  if (match) return refusal(`channel-has-${match.kind}`);
  return server.mayStartIn(act.channel) ? refusalIfMuted(server, act) : wrongChannel(server);
}

/** The sentences that say how a race or duel stands now. */
export function matchPositionOf({ kind, range, ranges, players, turn }) {
  if (kind === 'race') return (t) => bold(range, t);
  return (t) => [players.map((player, index) => `@${player} ${bold(ranges[index], t)}`), t.duel.turn(`@${turn}`)];
}

/** Call this after each change to a channel's match. */
export function setMatch(server, channelName, match) {
  const channel = server.channel(channelName);
  channel.match = match;
  channel.positionsInStep.push(['race', 'duel'].includes(match?.kind) && { says: matchPositionOf(match) });
}

export function freeChannel(server, match) {
  const { standing } = server.channel(match.channel);
  match.isOver = true;
  setMatch(server, match.channel, undefined);
  if (standing) standing.nextAt = server.now + 5 * SECOND;
}

/** A game has begun in a channel. With `players`, only their rounds are paused. */
export function pauseRounds(server, channel, players) {
  for (const round of server.rounds) {
    if (round.channel === channel && (!players || players.includes(round.owner))) round.isPaused = true;
  }
}

/** A member plays another game, which pauses their round in that channel and renews its time. */
export function pauseOwnRound(server, { member, channel }) {
  const { round } = server.member(member);
  if (round?.channel !== channel) return;
  if (!round.isPaused) server.reached('rounds paused by their own player');
  Object.assign(round, { isPaused: true, playedAt: server.now });
}

export const saltOf = ({ salt }, t) => t.recap.salt(salt);
