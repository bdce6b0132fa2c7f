// Solo rounds, including the daily.

import { must, mustEqual } from '../checks/breach.ts';
import { MINUTE } from '../time.ts';
import { bold, fingerprintOf, holds, narrowed, privately, timestamp, verdictOn, wrongChannel } from './answers.ts';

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

/** The numbers that a liar's hints leave: those that fit them all, and those that fit all but one of the first six. */
function candidatesOf({ rules: { start }, misses }) {
  const numbers = Array.from({ length: start.high + 1 }, (_, number) => number);
  const unguessed = numbers.filter((number) => !misses.some(({ guess }) => guess === number));
  const against = (number) => misses.filter(({ guess, verdict }) => verdictOn(guess, number) !== verdict);
  return {
    trusted: misses.length < 6 ? unguessed.filter((number) => against(number).length === 0) : [],
    suspects: unguessed.filter((number) => against(number).length === 1 && misses.indexOf(against(number)[0]) < 6),
  };
}

function runsOf(numbers, t) {
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.high === number - 1) runs.at(-1).high = number;
    else runs.push({ low: number, high: number });
  }
  return runs.map((run) => bold(run, t)).join(', ');
}

function candidateWords({ trusted, suspects }, t) {
  if (trusted.length === 0) return t.liar.told(runsOf(suspects, t));
  return [t.liar.trusted(runsOf(trusted, t)), suspects.length > 0 && t.liar.suspects(runsOf(suspects, t))];
}

const numbersLeft = ({ candidates }) => [...candidates.trusted, ...candidates.suspects].sort((a, b) => a - b);
export const isPossible = (round, value) =>
  round.candidates ? numbersLeft(round).includes(value) : holds(round.range, value);
const guessesLeft = ({ rules, misses }) => rules.limit - misses.length;

/** The sentences that say how a round stands now. */
export function positionOf(round) {
  const { range, candidates } = round;
  const left = guessesLeft(round);
  return (t) => [candidates ? candidateWords(candidates, t) : bold(range, t), t.round.left(left)];
}

export const roundButtons = ({ id }) => [`guess:${id}`, `quit:${id}`];

function menuOf(round) {
  const { low, high } = round.range;
  const numbers = round.candidates
    ? numbersLeft(round)
    : Array.from({ length: Math.min(26, high - low + 1) }, (_, step) => low + step);
  return numbers.length <= 25 ? numbers.map(String) : [];
}

function refusalToStart(server, act) {
  const { round } = server.member(act.member);
  if (!round) return server.mayStartIn(act.channel) ? undefined : wrongChannel(server);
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
  const { range, candidates } = round;
  const [left, isUnderWay] = [guessesLeft(round), round.misses.length > 0];
  return {
    ...about(round),
    says: (t) => [
      t.card.secretIn(range),
      t.round.left(left),
      fingerprintOf(round),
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
  Object.assign(round, { playedAt: server.now, racingIn: new Set(), grace: undefined });
}

/** `match` is the race or duel here in which the member could also guess. */
export function guessInRound(server, act, round, { match, isInGracePeriod }) {
  const { value } = act;
  const { rules, range, secret } = round;
  const [position, left] = [positionOf(round), guessesLeft(round)];
  const name = (t) => match && `${t.modes[rules.mode]} · `;
  const free = (says) => privately((t) => [name(t), says(t)], about(round));
  if (isInGracePeriod) {
    round.playedAt = server.now;
    server.reached('numbers in a grace period');
    return privately((t) => [t.round.spared, position(t)], about(round));
  }
  if (value < 0 && !match) return quitRound(server, act, round);
  notePlayed(server, round);
  if (value === undefined) return free((t) => t.round.notWhole(range));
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

/** Ends a round on its player's move. */
export function endRound(server, act, round, ending) {
  const member = server.member(round.owner);
  const { id, rules, channel, dailyOf } = round;
  member.round = undefined;
  if (!dailyOf) member.offer = { channel, rules, eventId: act.id, until: server.now + MINUTE };
  const scored = scoreRound(server, round, ending);
  const offersDaily = !member.paused && member.dailyDoneOn !== server.calendar.today;
  const says = (t) => [endingOf(round, t), confessionOf(round, t), scored(t)];
  return server.notify(round, {
    to: round.owner,
    members: [round.owner],
    says,
    onCard: (t) => [says(t), fingerprintOf(round)],
    round,
    buttons: [!dailyOf && `again:${rules.mode}:${rules.start.high}`, hasRecap(round) && `recap:${id}`],
    offersDaily,
    hasSoloButtons: true,
  });
}

export const hasRecap = ({ misses, ending }) => misses.length > 0 || ending === 'won' || ending === 'strayed';

export function endingOf({ ending, secret, misses, rules }, t) {
  const { guess, verdict } = misses.at(-1) ?? {};
  if (ending === 'won') return t.round.won(secret, misses.length + 1);
  if (ending === 'lost' && rules.mode === 'oneshot') {
    const reveal = secret < guess ? t.round.revealLess : t.round.revealHigher;
    return [t.round.miss(guess, verdict), reveal(secret, Math.abs(guess - secret))];
  }
  const why = {
    lost: () => [t.round.miss(guess, verdict), t.round.ranOut],
    strayed: () => t.round.strayed(rules.start),
    quit: () => t.round.gaveUp,
    'timed out': () => t.round.timedOut,
  };
  return [why[ending](), t.round.reveal(secret)];
}

export const confessionOf = ({ lieAt, misses }, t) =>
  lieAt && (lieAt <= misses.length ? t.liar.lie(lieAt) : t.liar.noLie);

/** Puts a finished round on the boards, and returns the sentences that report that. */
export function scoreRound(server, round, ending) {
  const { boards, calendar } = server;
  const {
    owner,
    dailyOf,
    rules: { mode, start },
  } = round;
  const member = server.member(owner);
  const used = round.misses.length + 1;
  const score = ending === 'won' ? Math.round(start.high / used) : 0;
  Object.assign(round, { ending, isOver: true });
  Object.assign(member, {
    lastRound: round,
    played: (member.played ?? 0) + 1,
    won: (member.won ?? 0) + Number(score > 0),
  });
  if (score > 0) server.lastWonMode = mode;
  server.reached('rounds');
  server.reached(`rounds ${ending}`);
  const placeWords = (place, t) => place && t.round.place(place, t.modes[mode]);

  if (dailyOf) {
    member.dailyDoneOn = dailyOf;
    server.digests.countDaily(dailyOf, owner, score > 0 ? used : 0);
    const { streak, place } = boards.scoreDaily(owner, dailyOf, score > 0);
    member.longestStreak = Math.max(member.longestStreak ?? 0, streak);
    if (streak > 1) server.reached('streaks continued');
    return (t) => [t.round.score(score), t.daily.streak(streak), placeWords(place, t)];
  }
  const place = boards.scoreAllTime(mode, owner, score);
  const weekWords = mode === 'custom' ? () => false : scoreWeek(server, round, score, round.week === calendar.week);
  return (t) => [t.round.score(score), placeWords(place, t), weekWords(t)];
}

function scoreWeek(server, round, score, isOfThisWeek) {
  if (!isOfThisWeek) return (t) => t.round.notCounted['last-week'];
  const week = server.boards.scoreWeek(round.rules.mode, round.owner, score);
  if (week) return (t) => t.round.week(week.total, week.rounds, 10);
  server.reached('eleventh weekly rounds');
  return (t) => t.round.notCounted['rounds-used'];
}

/** Today's daily is paused. Any other round is lost, with no message. */
export function closeIdleRound(server, round) {
  const member = server.member(round.owner);
  member.round = undefined;
  if (round.dailyOf === server.calendar.today) {
    member.paused = Object.assign(round, { isPaused: true });
    server.reached('dailies paused');
  } else {
    scoreRound(server, round, 'timed out');
    member.timedOut = { round, until: server.now + 10 * MINUTE };
  }
}

/** A daily that is still paused when its day ends is lost. A round that began later keeps its recap. */
export function loseOldPausedDaily(server, member) {
  const { paused, lastRound } = member;
  if (!paused || paused.dailyOf === server.calendar.today) return;
  member.paused = undefined;
  scoreRound(server, paused, 'timed out');
  if (lastRound?.id > paused.id) member.lastRound = lastRound;
}

export const timedOutAnswer = (round) => privately((t) => [endingOf(round, t), confessionOf(round, t)]);
