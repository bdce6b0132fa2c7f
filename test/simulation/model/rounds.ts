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

function refusalToStart(server, act) {
  const { round } = server.member(act.member);
  if (!round) return server.mayStartIn(act.channel) ? refusalIfMuted(server, act) : wrongChannel(server);
  const position = positionOf(round);
  return privately((t) => [t.round.alreadyOpen, position(t), round.channel], { buttons: roundButtons(round) });
}

/** With no rules, it starts today's daily. */
export function startRound(server, act, chosenRules) {
  const refused = refusalToStart(server, act);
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
  if (member.paused) return resumeDaily(server, act);
  if (member.dailyDoneOn !== server.calendar.today) return startRound(server, act);
  server.reached('second dailies refused');
  const { dayEndsAt } = server.calendar;
  return privately((t) => t.daily.done(`${timestamp(dayEndsAt, 'f')} (${timestamp(dayEndsAt, 'R')})`));
}

export function resumeDaily(server, act) {
  const refused = refusalToStart(server, act);
  if (refused) return refused;
  const member = server.member(act.member);
  const daily = Object.assign(member.paused, { isPaused: false, wasTold: false });
  member.paused = undefined;
  server.reached('dailies resumed');
  return openRound(server, act, daily);
}

function openRound(server, act, round) {
  Object.assign(round, { channel: act.channel, firstEventId: act.id });
  notePlayed(server, round);
  Object.assign(server.member(act.member), {
    round,
    offer: undefined,
    timedOut: undefined,
    lastMode: round.rules.mode,
  });
  const { range, candidates, dailyOf } = round;
  const { dayEndsAt } = server.calendar;
  const [left, isUnderWay] = [guessesLeft(round), round.misses.length > 0];
  return {
    ...about(round),
    says: (t) => [
      t.card.secretIn(range),
      t.round.left(left),
      fingerprintOf(round),
      dailyOf && timestamp(dayEndsAt, 'f'),
      candidates && isUnderWay && candidateWords(candidates, t),
    ],
    rows: server.boards.cardRows(round.rules.mode),
    buttons: roundButtons(round),
    hasSoloButtons: true,
  };
}

/** Marks an answer as one that shows a change to this open round. */
export const about = (round) => ({ games: [round], changed: round, channel: round.channel });

/** A move in a round renews its time, and makes it the game that its player's numbers go to. */
function notePlayed(server, round) {
  Object.assign(round, { playedAt: server.now, racingIn: new Set(), forfeitedIn: new Set(), grace: undefined });
  Object.assign(round, { isUndecided: false, waiting: undefined });
}

/** `match` is the race or duel here in which the member could also guess. */
export function guessInRound(server, act, round, { match, isInGracePeriod }) {
  const { value } = act;
  const { rules, range, secret } = round;
  const [position, left] = [positionOf(round), guessesLeft(round)];
  const name = (t) => match && `${t.modes[rules.mode]} · `;
  const free = (says) => privately((t) => [name(t), says(t)], about(round));
  if (value === undefined) {
    round.playedAt = server.now;
    return free((t) => t.round.notWhole(range));
  }
  if (isInGracePeriod) {
    round.playedAt = server.now;
    if (round.forfeitedIn.delete(act.channel)) server.reached('free numbers after a silent loss');
    server.reached('numbers in a grace period');
    return privately((t) => [t.round.spared, position(t)], about(round));
  }
  if (value < 0 && !match) return quitRound(server, act, round);
  notePlayed(server, round);
  if (!isPossible(round, value)) {
    if (rules.mode === 'oneshot' && !match && !mayBeForAnotherGame(server, act, round))
      return endRound(server, act, round, 'strayed');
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

function mayBeForAnotherGame(server, act, round) {
  const { match, standing } = server.channel(act.channel);
  return act.channel !== round.channel || standing || ['race', 'giveaway'].includes(match?.kind);
}

export function quitRound(server, act, round) {
  if (!round.dailyOf) return endRound(server, act, round, 'quit');
  return privately((t) => t.daily.quitQuestion, { ...about(round), buttons: [`give-up:${round.id}`] });
}
