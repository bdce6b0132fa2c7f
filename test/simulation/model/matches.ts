// What races, invitations, duels and giveaways have in common.

import { SECOND } from '../time.ts';
import { bold, refusal, refusalIfMuted, wrongChannel } from './answers.ts';

export function refusalOfBusyChannel(server, act) {
  const { standing, match } = server.channel(act.channel);
  if (standing) return refusal('channel-standing');
  return match && refusal('channel-busy');
}

export const refusalToStartMatch = (server, act) =>
  refusalOfBusyChannel(server, act) ??
  (server.mayStartIn(act.channel) ? refusalIfMuted(server, act) : wrongChannel(server));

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

/** For ten seconds, a late number of these members' costs them nothing in their round. */
export function startGracePeriod(server, { channel }, wasPlaying) {
  for (const round of server.rounds.filter(wasPlaying)) round.grace = { channel, until: server.now + 10 * SECOND };
}

export const saltOf = ({ salt }, t) => t.recap.salt(salt);
