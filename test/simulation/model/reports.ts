// The commands that only report: boards, stats, the export, a recap and help.

import { mustEqual } from '../checks/breach.ts';
import { privately, refusal } from './answers.ts';
import { BOARDS, WEEKLY } from './boards.ts';
import { mondayOf } from './calendar.ts';
import { confessionOf, hasRecap, loseOldIdleDaily } from './round-endings.ts';

const boardOf = (mode, period) => (['week', 'past'].includes(period) ? `${mode} week` : mode);

function rowsOf({ boards }, mode, period) {
  if (period !== 'past') return boards.rows(boardOf(mode, period));
  const champions = boards.past.filter((row) => row.mode === mode && row.place === 1);
  return champions.map(({ week, member, score }) => `${mondayOf(week)} ${member} ${score}`);
}

export function showBoard(server, act, chosenMode, period) {
  const { boards } = server;
  const hasBoard = (mode) => BOARDS.includes(boardOf(mode, period));
  const recent = [server.member(act.member).lastMode, server.lastWonMode, 'normal'];
  const hasPast = (mode) => period === 'past' && rowsOf(server, mode, period).length > 0;
  const mode = chosenMode ?? [server.roles.champion?.mode, ...recent, ...WEEKLY].find(hasPast) ?? recent.find(hasBoard);
  if (!hasBoard(mode)) return refusal('no-weekly-board');
  const periods = !period && WEEKLY.includes(mode) ? ['all', 'week'] : [period ?? 'all'];
  const champion = periods.includes('week') && boards.championOf(mode);
  const prize = server.roles.champion;
  const rows = rowsOf(server, mode, period);
  if (period === 'past' && rows.length > 0) server.reached('past weeks listed');
  const ownPlaces = (period === 'past' ? [] : periods)
    .map((listed) => boardOf(mode, listed))
    .map((board) => [boards.placeOf(board, act.member), boards.scoreOf(board, act.member)]);
  return {
    says: (t) => [
      t.board.title(t.modes[mode]),
      champion && t.board.champion(champion),
      prize?.mode === mode && t.board.role(t.modes[mode], `@${prize.role}`),
      ownPlaces.map(([place, score]) => place > 5 && `#${place}\` ${t.board.you} · **${t.number(score)}**`),
    ],
    rows: periods.flatMap((listed) => rowsOf(server, mode, listed).slice(0, 5)),
    buttons: [rows.length > 5 && `more:${mode}:${period ?? 'all'}:5`],
    hasNoOtherButtons: true,
  };
}

/** The menu on a board changes it for its caller, and gives anyone else a private copy. */
export function switchBoard(server, act) {
  const [caller, period] = act.args;
  return { ...showBoard(server, act, act.choice, period), isPrivate: caller !== act.member };
}

export function showMore(server, { args: [mode, period, after] }) {
  const rows = rowsOf(server, mode, period).slice(Number(after));
  return rows.length > 0 ? privately((t) => t.board.title(t.modes[mode]), { rows }) : refusal('no-more-places');
}

export function showStats(server, name) {
  const { boards } = server;
  loseOldIdleDaily(server, server.member(name));
  const { played = 0, won = 0, longestStreak = 0 } = server.member(name);
  const [streak, races, rating] = [boards.streakOf(name), boards.scoreOf('race', name), boards.scoreOf('duel', name)];
  return {
    says: (t) => [
      t.stats.played(played),
      t.stats.won(won),
      t.daily.streak(streak),
      t.stats.longest(longestStreak),
      t.stats.races(races),
      rating ? t.stats.rating(rating) : t.stats.noDuels,
    ],
  };
}

export function exportBoards(server) {
  const expected = BOARDS.flatMap((board) =>
    server.boards.rows(board).map((row, index) => `${board} ${index + 1} ${row}`),
  );
  for (const { mode, week, place, member, score } of server.boards.past) {
    expected.push(`${mode} ${mondayOf(week)} ${place} ${member} ${score}`);
  }
  function check({ file }) {
    const lines = file
      .trim()
      .split('\r\n')
      .slice(1)
      .map((line) => line.split(','));
    const found = lines.map(
      ([mode, period, place, name, , score]) =>
        `${period === 'all' ? mode : `${mode} ${period}`} ${place} ${name} ${score}`,
    );
    mustEqual(found.sort(), expected.sort(), 'the export is wrong');
  }
  return privately((t) => t.admin.exported(expected.length), { check });
}

export function showRecap(server, { member, args: [id] }) {
  const round = server.member(member).lastRound;
  if (!round || (id ?? round.id) !== round.id) return refusal('no-recap');
  if (!hasRecap(round)) return refusal('nothing-to-recap');
  server.reached('recaps');
  return privately(
    (t) => [
      round.lieAt ? t.recap.proof(`${round.secret}:${round.lieAt}:${round.salt}`) : t.recap.salt(round.salt),
      confessionOf(round, t),
    ],
    { isFreeForm: true },
  );
}

export function showHelp(server, { channel }) {
  const { champion } = server.roles;
  const buttons = server.mayStartIn(channel) ? ['start:normal', 'daily', 'start:liar'] : [];
  return privately((t) => [t.help.title, champion && t.board.role(t.modes[champion.mode], `@${champion.role}`)], {
    buttons,
    hasNoOtherButtons: true,
    isFreeForm: true,
  });
}
