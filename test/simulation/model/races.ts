import { must } from '../checks/breach.ts';
import { MINUTE } from '../time.ts';
import { bold, fingerprintOf, holds, narrowed, privately, refusalIfMuted, timestamp, verdictOn } from './answers.ts';
import { freeChannel, pauseRounds, refusalToStartMatch, saltOf, setMatch } from './matches.ts';

function openRace(server, id, channel, max) {
  const { secret, salt } = server.diceOf('race', id);
  const start = { low: 1, high: max };
  must(holds(start, secret), 'a secret is out of range');
  const race = { kind: 'race', id, channel, secret, salt, start, range: start, players: [], playedAt: server.now };
  setMatch(server, channel, race);
  pauseRounds(server, channel);
  return { race, card: { says: (t) => [t.card.secretIn(start), fingerprintOf(race)], buttons: [`guess:${id}`] } };
}

export function startRace(server, act, max) {
  const refused = refusalToStartMatch(server, act);
  if (refused) return refused;
  const member = server.member(act.member);
  member.raceStarts = (member.raceStarts ?? []).filter((at) => at + 10 * MINUTE > server.now);
  if (member.raceStarts.length >= 5) {
    const nextAt = member.raceStarts[0] + 10 * MINUTE;
    server.reached('sixth races refused');
    return privately((t) => t.race.tooSoon(timestamp(nextAt, 'R')));
  }
  if (!act.isStoreFailing) member.raceStarts.push(server.now);
  const { race, card } = openRace(server, act.id, act.channel, max);
  race.firstEventId = act.id;
  return {
    ...card,
    rows: server.boards.cardRows('race'),
    games: [race],
    changed: race,
    undo: () => freeChannel(server, race),
  };
}

export function startStandingRaceIfDue(server, channel) {
  const { standing, name } = channel;
  if (!(standing?.nextAt <= server.now)) return;
  standing.nextAt = undefined;
  if (channel.match) return;
  const { race, card } = openRace(server, `${name}-${server.now}`, name, standing.max);
  race.isStanding = true;
  server.notify(race, card);
  server.reached('standing races');
}

export function guessInRace(server, act, race) {
  if (act.isMuted) return refusalIfMuted(server, act);
  const { value } = act;
  const member = server.member(act.member);
  const hasPausedRound = [member.round, member.idleDaily].some((round) => round?.channel === act.channel);
  const isNamed = hasPausedRound || Boolean(server.channel(act.channel).giveaway);
  const remarks = (t) => [isNamed && `${t.modes.race} · `, hasPausedRound && t.round.paused];
  const miss = {
    games: [race],
    buttons: [hasPausedRound && 'continue', act.name === 'submit' && !act.replyFault && `guess:${race.id}`],
  };
  if (hasPausedRound) server.reached('race guesses beside a paused round');
  const before = race.range;
  if (value === undefined) return privately((t) => [remarks(t), t.round.notWhole(before)], miss);
  member.lastMode = 'race';
  if (holds(race.start, value) && !race.players.includes(act.member)) race.players.push(act.member);
  if (!holds(before, value))
    return privately((t) => [remarks(t), t.race.ruledOut(before)], { ...miss, isOvertaken: !hasPausedRound });
  if (value === race.secret) return winRace(server, race, act.member);

  const range = narrowed(before, value, race.secret);
  setMatch(server, race.channel, Object.assign(race, { range, playedAt: server.now }));
  return {
    says: (t) => [remarks(t), t.round.miss(value, verdictOn(value, race.secret)), bold(range, t)],
    ...miss,
    changed: race,
  };
}

function winRace(server, race, winner) {
  const { boards } = server;
  const isContested = race.players.length > 1;
  if (isContested) {
    boards.scoreRace(winner);
    server.lastWonMode = 'race';
    server.reached('races won');
  }
  const [wins, place] = [boards.scoreOf('race', winner), boards.placeOf('race', winner)];
  const record = (t) => (isContested ? [t.board.wins(wins), t.round.place(place, t.modes.race)] : t.race.uncontested);
  const buttons = [!server.channel(race.channel).standing && `race:${race.start.high}`];
  return endRace(server, race, (t) => [t.race.won, record(t)], {
    to: winner,
    members: [winner],
    buttons,
    hasNoOtherButtons: true,
  });
}

export const callOffRace = (server, race, why) => endRace(server, race, (t) => t.calledOff[why]);

function endRace(server, race, says, more) {
  freeChannel(server, race);
  server.reached('races');
  return server.notify(race, { says: (t) => [says(t), t.round.reveal(race.secret), saltOf(race, t)], ...more });
}
