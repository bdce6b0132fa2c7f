import { must } from '../checks/breach.ts';
import { DAY, MINUTE } from '../time.ts';
import {
  bold,
  fingerprintOf,
  holds,
  narrowed,
  privately,
  refusal,
  refusalIfMuted,
  timestamp,
  verdictOn,
} from './answers.ts';
import { freeChannel, matchPositionOf, pauseRounds, refusalToStartMatch, saltOf, setMatch } from './matches.ts';

const START = { low: 1, high: 100 };

export const rivalOf = ({ players }, member) => players.find((player) => player !== member);

export const invitationFrom = (server, member) =>
  server.matches.find(({ kind, players }) => kind === 'invitation' && players[0] === member);

export function challenge(server, act, opponent, firstTurn) {
  const member = server.member(act.member);
  if (server.member(opponent).isBlocked) return refusal('opponent-blocked');
  const theirs = invitationFrom(server, opponent);
  if (theirs?.players[1] === act.member) return beginDuel(server, act, theirs, theirs.firstTurn ?? firstTurn);
  if (act.way === 'command' && server.world.hasLeft(opponent)) {
    server.reached('absent members not invited');
    return refusal('opponent-absent');
  }
  const refused = refusalToStartMatch(server, act);
  if (refused) return refused;
  if (invitationFrom(server, act.member)) return refusal('already-inviting');
  const { mayInviteAt } = member;
  if (mayInviteAt > server.now) {
    server.reached('invitations refused as too soon');
    return privately((t) => t.duel.tooSoon(timestamp(mayInviteAt, 'R')));
  }
  const { id, channel } = act;
  const invitation = {
    kind: 'invitation',
    id,
    channel,
    players: [act.member, opponent],
    firstTurn,
    playedAt: server.now,
  };
  setMatch(server, channel, invitation);
  member.lastMode = 'duel';
  return {
    says: (t) => t.duel.invitation(`@${opponent}`, timestamp(invitation.playedAt + 2 * MINUTE, 'R')),
    pings: [opponent],
    buttons: [`accept:${id}`, `decline:${id}`],
    games: [invitation],
    changed: invitation,
    undo: () => freeChannel(server, invitation),
  };
}

export function answerInvitation(server, act, accepts) {
  const invitation = server.channel(act.channel).match;
  if (invitation?.kind !== 'invitation' || invitation.id !== act.args[0]) return refusal('invitation-gone');
  if (invitation.players[1] !== act.member) return refusal('not-invited');
  return accepts
    ? beginDuel(server, act, invitation, invitation.firstTurn)
    : callOffInvitation(server, invitation, 'declined');
}

export function callOffInvitation(server, invitation, why) {
  if (why !== 'stopped') server.member(invitation.players[0]).mayInviteAt = server.now + 5 * MINUTE;
  freeChannel(server, invitation);
  return server.notify(invitation, { says: (t) => t.calledOff[why] });
}

function beginDuel(server, act, invitation, firstTurn) {
  const { id, channel, players } = invitation;
  // The stand-in shows a mute only in the channel that an interaction comes from.
  const refused = channel === act.channel && refusalIfMuted(server, act);
  if (refused) return refused;
  const { secrets, salt, ...dice } = server.diceOf('duel', id);
  must(
    secrets.every((secret) => holds(START, secret)),
    'a secret is out of range',
  );
  const pair = `${server.calendar.today} ${players.toSorted().join(' ')}`;
  server.ratedDuels.set(pair, (server.ratedDuels.get(pair) ?? 0) + 1);
  const isRated = server.ratedDuels.get(pair) <= 3;
  const turn = firstTurn ?? dice.firstTurn;
  const isButtonOnly = server.channel(channel).isClosed;
  const duel = {
    kind: 'duel',
    id,
    channel,
    players,
    secrets,
    salt,
    ranges: [START, START],
    turn,
    isRated,
    isButtonOnly,
    firstEventId: act.id,
  };
  invitation.isOver = true;
  pauseRounds(server, channel, players);
  beginTurn(server, duel);
  server.member(act.member).lastMode = 'duel';
  return {
    says: (t) => [t.duel.secrets(START), t.duel.turn(`@${turn}`), fingerprintOf(duel), !isRated && t.duel.unrated],
    rows: server.boards.cardRows('duel'),
    pings: [players[0]],
    buttons: [`guess:${id}`, `quit:${id}`],
    games: [duel],
    changed: duel,
    channel,
    // Whoever accepts from another channel sees only how the duel stands, and its card goes to its own channel.
    fromElsewhere: { says: matchPositionOf(duel) },
  };
}

function beginTurn(server, duel) {
  Object.assign(duel, {
    playedAt: server.now,
    mayBePausedSince: undefined,
    pausedBy: undefined,
    wasClosedAtDeadline: false,
  });
  server.withdrawNotices(({ key }) => key === duel.id);
  setMatch(server, duel.channel, duel);
}

/** Allows the bot to say whose turn it is after an outage. Once Discord has taken that, the turn begins afresh. */
export function expectResumption(server, duel, { isOptional }) {
  const { waiting } = server.channel(duel.channel);
  const position = matchPositionOf(duel);
  const onRecorded = () => {
    beginTurn(server, duel);
    server.reached('duels resumed');
  };
  const notice =
    waiting.find(({ key, isWithdrawn }) => key === duel.id && !isWithdrawn) ??
    server.notify(duel, { says: (t) => [t.duel.resumed, position(t)], isOptional: true, onRecorded });
  notice.isOptional &&= isOptional;
}

export function guessInDuel(server, act, duel) {
  const { member, value } = act;
  const index = duel.players.indexOf(member);
  const [range, secret, { turn }] = [duel.ranges[index], duel.secrets[index], duel];

  const free = (says) => privately((t) => [says(t), t.duel.turn(`@${turn}`)], { games: [duel] });
  if (value === undefined) return free((t) => t.round.notWhole(range));
  if (turn !== member) return free((t) => [t.duel.outOfTurn, bold(range, t)]);
  if (!holds(range, value)) return free((t) => t.race.ruledOut(range));
  if (value === secret) return winDuel(server, duel, member, 'hit');

  const ranges = duel.ranges.with(index, narrowed(range, value, secret));
  const rival = rivalOf(duel, member);
  beginTurn(server, Object.assign(duel, { ranges, turn: rival }));
  const says = (t) => [
    `${t.round.miss(value, verdictOn(value, secret))} · ${bold(ranges[index], t)}`,
    `${t.duel.turn(`@${rival}`)} · ${bold(ranges[1 - index], t)}`,
  ];
  return { says, games: [duel], changed: duel };
}

export function winDuel(server, duel, winner, by) {
  const { boards } = server;
  const loser = rivalOf(duel, winner);
  const stake = duel.isRated && boards.scoreDuel(winner, loser);
  server.lastLosses.set(duel.players.toSorted().join(' '), { loser, until: server.now + 7 * DAY });
  if (duel.isRated) server.lastWonMode = 'duel';
  server.reached(duel.isRated ? `duels won by ${by}` : 'unrated duels won');
  const [high, low] = [winner, loser].map((member) => boards.scoreOf('duel', member));
  const [secret, theirs] = [winner, loser].map((member) => duel.secrets[duel.players.indexOf(member)]);
  const ratings = (t) =>
    `@${winner} **${t.number(high)}** (${t.signed(stake)}) · @${loser} **${t.number(low)}** (${t.signed(-stake)})`;
  const says = (t) => [
    t.duel.won[by](`@${loser}`),
    t.duel.reveal(secret, `@${winner}`, theirs, `@${loser}`),
    duel.isRated ? t.duel.ratings(ratings(t)) : t.duel.unrated,
  ];
  return endDuel(server, duel, says, { to: winner, members: duel.players, buttons: [`rematch:${winner}:${loser}`] });
}

export const callOffDuel = (server, duel, why) =>
  endDuel(server, duel, (t) => [t.calledOff[why], t.duel.revealBoth(...duel.secrets)]);

function endDuel(server, duel, says, more) {
  freeChannel(server, duel);
  server.reached('duels');
  return server.notify(duel, { says: (t) => [says(t), saltOf(duel, t)], ...more });
}
