// How a round ends, and what that does to the boards.

import { MINUTE } from '../time.ts';
import { fingerprintOf, privately, timestamp } from './answers.ts';

/** Ends a round on its player's move. */
export function endRound(server, act, round, ending) {
  const member = server.member(round.owner);
  const { id, rules, channel, dailyOf } = round;
  member.round = undefined;
  if (!dailyOf) member.offer = { channel, rules, eventId: act.id, until: server.now + MINUTE };
  const scored = scoreRound(server, round, ending);
  const offersDaily = !member.idleDaily && member.dailyDoneOn !== server.calendar.today;
  const { today, dayEndsAt } = server.calendar;
  const next = (t) => dailyOf === today && t.daily.next(timestamp(dayEndsAt, 'R'));
  const says = (t) => [endingOf(round, t), confessionOf(round, t), scored(t), next(t)];
  const isFromElsewhere = act.channel !== channel;
  if (isFromElsewhere) server.withdrawNotices((notice) => notice.isFromElsewhere && notice.to === round.owner);
  return server.notify(round, {
    isFromElsewhere,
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

export function endingOf({ ending, secret, misses, rules, weekRound }, t) {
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
    'timed out': () => [t.round.timedOut, weekRound && t.round.weekRound(weekRound, 10)],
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
    if (score > 0) calendar.connectedDays ??= new Set();
    server.noteConnected();
    server.digests.countDaily(dailyOf, owner, score > 0 ? used : 0);
    const win = score > 0 && boards.winDaily(owner, dailyOf);
    member.dailyDoneOn = dailyOf;
    if (!win) return loseDaily(server, owner);
    const { streak, place } = win;
    member.longestStreak = Math.max(member.longestStreak ?? 0, streak);
    if (streak > 1) server.reached('streaks continued');
    const week = round.week === calendar.week && boards.scoreDailyWeek(owner, used);
    const weekWords = (t) =>
      week ? t.daily.week(t.board.wins(week.wins), t.board.guesses(week.guesses)) : t.round.notCounted['last-week'];
    return (t) => [t.round.score(score), t.daily.streak(streak), placeWords(place, t), weekWords(t)];
  }
  const place = boards.scoreAllTime(mode, owner, score);
  const weekWords = mode === 'custom' ? () => false : scoreWeek(server, round, score, round.week === calendar.week);
  return (t) => [t.round.score(score), placeWords(place, t), weekWords(t)];
}

function loseDaily(server, member) {
  const [streak, mustWin] = [server.boards.streakOf(member), server.boards.mustWin(member)];
  if (streak > 0) server.reached('streaks kept after a loss');
  return (t) => [t.round.score(0), t.daily.streak(streak), t.daily.mustWin[mustWin]];
}

function scoreWeek(server, round, score, isOfThisWeek) {
  if (!isOfThisWeek) return (t) => t.round.notCounted['last-week'];
  if (round.misses.length === 0 && round.ending !== 'won') {
    server.reached('rounds without a guess');
    return (t) => t.round.notCounted['no-guess'];
  }
  const week = server.boards.scoreWeek(round.rules.mode, round.owner, score);
  round.weekRound = week?.rounds;
  if (week) return (t) => t.round.week(week.total, week.rounds, 10);
  server.reached('eleventh weekly rounds');
  return (t) => t.round.notCounted['rounds-used'];
}

/** Today's daily becomes idle. Any other round is lost, with no message. */
export function closeIdleRound(server, round) {
  const member = server.member(round.owner);
  member.round = undefined;
  if (round.dailyOf === server.calendar.today) {
    member.idleDaily = Object.assign(round, { isIdle: true });
    server.reached('dailies left idle');
  } else {
    scoreRound(server, round, 'timed out');
    member.timedOut = { round, until: server.now + 10 * MINUTE };
  }
}

/** A daily that is still idle when its day ends is lost. A round that began later keeps its recap. */
export function loseOldIdleDaily(server, member) {
  const { idleDaily, lastRound } = member;
  if (!idleDaily || idleDaily.dailyOf === server.calendar.today) return;
  member.idleDaily = undefined;
  scoreRound(server, idleDaily, 'timed out');
  if (lastRound?.id > idleDaily.id) member.lastRound = lastRound;
}

export const timedOutAnswer = (round) => privately((t) => [endingOf(round, t), confessionOf(round, t)]);
