// Solo rounds, including the daily.

import { must, mustEqual } from '../checks/breach.ts';
import {
  fingerprintOf,
  holds,
  narrowed,
  privately,
  refusalIfMuted,
  timestamp,
  verdictOn,
  wrongChannel,
} from './answers.ts';
import { endRound } from './round-endings.ts';
import {
  candidatesOf,
  candidateWords,
  guessesLeft,
  isPossible,
  menuOf,
  numbersLeft,
  positionOf,
  roundButtons,
} from './round-positions.ts';
import { statusAnswer } from './status.ts';

const GUESS_LIMITS = { easy: 10, normal: 8, hard: 5, hell: 3, liar: 10 };

export function rulesOf(mode, max) {
  if (mode === 'custom') return { mode, start: { low: 1, high: max }, limit: Math.floor(max / 2) };
  if (mode === 'oneshot') return { mode, start: { low: 10, high: 20 }, limit: 1 };
  return { mode, start: { low: 0, high: 100 }, limit: GUESS_LIMITS[mode], hasLie: mode === 'liar' };
}

/** A weekday's range is as good as drawn by dice, but it must be the same for everyone and fit its guesses. */
function dailyRules(server, { dailyRange: start }) {
  const { today } = server.calendar;
  const isWeekend = (today + 3) % 7 >= 5;
  if (isWeekend) return { ...rulesOf('liar'), mode: 'daily', limit: 11 };
  if (!server.dailyRanges.has(today)) server.dailyRanges.set(today, start);
  mustEqual(start, server.dailyRanges.get(today), "a day's dailies differ");
  const limit = Math.log2(start.high - start.low + 2);
  must([7, 8, 9].includes(limit), "a daily's range has the wrong size");
  return { mode: 'daily', start, limit };
}

const refusalOfChannel = (server, act) =>
  server.mayStartIn(act.channel) ? refusalIfMuted(server, act) : wrongChannel(server);

export function alreadyOpen(round) {
  const [position, { isPaused, channel }] = [positionOf(round), round];
  return privately((t) => [t.round.alreadyOpen, position(t), channel, isPaused && t.round.paused], {
    buttons: [...roundButtons(round), isPaused && 'continue'],
  });
}

/** With no rules, it starts today's daily. */
export function startRound(server, act, chosenRules) {
  const open = server.member(act.member).round;
  const refused = open ? alreadyOpen(open) : refusalOfChannel(server, act);
  if (refused) return refused;
  const { secret, lieAt, salt, ...dice } = server.diceOf('round', act.id);
  const rules = chosenRules ?? dailyRules(server, dice);
  must(holds(rules.start, secret), 'a secret is out of range');
  must(rules.hasLie ? holds({ low: 1, high: 6 }, lieAt) : !lieAt, 'a lie is out of place');
  const { today, week } = server.calendar;
  const round = {
    kind: 'round',
    id: act.id,
    owner: act.member,
    rules,
    secret,
    lieAt,
    salt,
    range: rules.start,
    misses: [],
    week,
  };
  if (!chosenRules) round.dailyOf = today;
  if (rules.hasLie) round.candidates = candidatesOf(round);
  return {
    ...openRound(server, act, round),
    undo: () => Object.assign(server.member(act.member), { round: undefined }),
  };
}

export function startDaily(server, act) {
  const member = server.member(act.member);
  if (member.round ? member.round.dailyOf && member.round.isPaused : member.idleDaily)
    return continuePaused(server, act);
  if (member.dailyDoneOn !== server.calendar.today) return startRound(server, act);
  server.reached('second dailies refused');
  const { dayEndsAt } = server.calendar;
  return privately((t) => t.daily.done(`${timestamp(dayEndsAt, 'f')} (${timestamp(dayEndsAt, 'R')})`));
}

export function continuePaused(server, act) {
  const member = server.member(act.member);
  if (!(member.round ? member.round.isPaused : member.idleDaily)) return statusAnswer(server, act, 'nothing-paused');
  const refused = refusalOfChannel(server, act);
  if (refused) return refused;
  const round = member.round ?? wakeIdleDaily(server, act);
  server.reached(round.channel === act.channel ? 'rounds continued' : 'rounds continued in another channel');
  return openRound(server, act, round);
}

/** Makes an idle daily its player's open round again. It stays paused. */
export function wakeIdleDaily(server, act) {
  const member = server.member(act.member);
  const round = Object.assign(member.idleDaily, {
    isIdle: false,
    isPaused: true,
    wasTold: false,
    playedAt: server.now,
  });
  round.channel ??= act.channel;
  Object.assign(member, { round, idleDaily: undefined, offer: undefined, timedOut: undefined });
  server.reached('idle dailies taken up');
  return round;
}

function openRound(server, act, round) {
  const { match } = server.channel(act.channel);
  const isPaused = match?.kind === 'duel' && match.players.includes(act.member);
  Object.assign(round, { channel: act.channel, firstEventId: act.id, playedAt: server.now, isPaused });
  Object.assign(server.member(act.member), {
    round,
    offer: undefined,
    timedOut: undefined,
    lastMode: round.rules.mode,
  });
  const { range, candidates, dailyOf } = round;
  const { today, dayEndsAt } = server.calendar;
  const willNotCount = server.boards.hasUsedTheWeek(round.rules.mode, act.member);
  const mustWin = dailyOf && server.boards.mustWin(act.member);
  const [left, isUnderWay] = [guessesLeft(round), round.misses.length > 0];
  return {
    ...about(round),
    says: (t) => [
      t.card.secretIn(range),
      t.round.left(left),
      fingerprintOf(round),
      isPaused && t.card.besideDuel,
      willNotCount && t.card.willNotCount,
      t.daily.mustWin[mustWin],
      match?.kind === 'race' && t.card.besideRace,
      dailyOf === today && timestamp(dayEndsAt, 'f'),
      candidates && isUnderWay && candidateWords(candidates, t),
    ],
    rows: server.boards.cardRows(round.rules.mode),
    buttons: roundButtons(round),
    hasSoloButtons: true,
  };
}

/** Marks an answer as one that shows a change to this open round. */
export const about = (round) => ({ games: [round], changed: round, channel: round.channel });

/** A number that was typed or sent by command for a paused round. */
export function holdNumber(server, round) {
  const position = positionOf(round);
  round.playedAt = server.now;
  server.reached('numbers that a paused round did not take');
  return privately((t) => [t.round.notTaken, position(t)], { ...about(round), buttons: ['continue'] });
}

export function guessInRound(server, act, round) {
  const { value } = act;
  const { rules, range, secret } = round;
  const [position, left] = [positionOf(round), guessesLeft(round)];
  const { match, standing, giveaway } = server.channel(round.channel);
  const isBesideRace = Boolean(standing) || match?.kind === 'race';
  const name = (t) => isBesideRace && `${t.modes[rules.mode]} · `;
  const free = (says) => privately((t) => [name(t), says(t)], about(round));
  if (isBesideRace) server.reached('guesses beside a race');
  if (round.isPaused) server.reached("guesses by a paused round's own buttons");
  if (value < 0) return quitRound(server, act, round);
  round.playedAt = server.now;
  if (value === undefined) return free((t) => t.round.notWhole(range));
  if (!isPossible(round, value)) {
    if (rules.mode === 'oneshot' && !isBesideRace && !giveaway) return endRound(server, act, round, 'strayed');
    return free((t) => (rules.hasLie ? [t.liar.free, position(t)] : [t.round.free(range), t.round.left(left)]));
  }
  if (value === secret) return endRound(server, act, round, 'won');

  const verdict = noteMiss(round, value);
  if (guessesLeft(round) === 0) return endRound(server, act, round, 'lost');
  const after = positionOf(round);
  const says = (t) => [name(t), t.round.miss(value, verdict), after(t)];
  return { ...about(round), says, onCard: (t) => [says(t), fingerprintOf(round)], menu: menuOf(round) };
}

function noteMiss(round, guess) {
  const isLie = round.misses.length + 1 === round.lieAt;
  const verdict = isLie ? verdictOn(round.secret, guess) : verdictOn(guess, round.secret);
  round.misses.push({ guess, verdict });
  if (!round.rules.hasLie) round.range = narrowed(round.range, guess, round.secret);
  else {
    round.candidates = candidatesOf(round);
    round.range = { low: numbersLeft(round)[0], high: numbersLeft(round).at(-1) };
  }
  return verdict;
}

export function quitRound(server, act, round) {
  if (!round.dailyOf) return endRound(server, act, round, 'quit');
  return privately((t) => t.daily.quitQuestion, { ...about(round), buttons: [`give-up:${round.id}`] });
}
