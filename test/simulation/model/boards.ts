export const PRESETS = ['easy', 'normal', 'hard', 'hell', 'oneshot', 'liar'];
export const MODES = [...PRESETS, 'custom', 'daily', 'race', 'duel'];
export const WEEKLY = [...PRESETS, 'daily'];
export const BOARDS = [...MODES, ...WEEKLY.map((mode) => `${mode} week`)];

/** Every board, and the totals behind them. */
export class Boards {
  /** By board and then member, in the order in which they reached their scores. */
  #scores = new Map(BOARDS.map((board) => [board, new Map()]));
  /** The top three of each week that is over, newest first. Each has a `mode`, `week`, `place`, `member` and `score`. */
  past = [];
  /** The week's rounds that have counted, by "mode member". */
  #weekRounds = new Map();
  /** The day of each member's last won daily. */
  #lastWins = new Map();
  /** The guesses that each member used in this week's won dailies. */
  #weekGuesses = new Map();
  #server;

  constructor(server) {
    this.#server = server;
  }

  /** Best first, as pairs of a member and a score. */
  ranking(board) {
    return [...this.#scores.get(board)]
      .filter(([member, score]) => score > 0 && (board !== 'daily' || this.streakOf(member) > 0))
      .sort(
        (a, b) =>
          b[1] - a[1] || (board === 'daily week' ? this.#weekGuesses.get(a[0]) - this.#weekGuesses.get(b[0]) : 0),
      );
  }

  /** Best first, such as "alice 50". */
  rows(board) {
    return this.ranking(board).map((row) => row.join(' '));
  }

  /** A start card shows this week's five once five wins at the first guess fill the all-time list. */
  cardRows(mode) {
    const isFrozen = PRESETS.includes(mode) && mode !== 'oneshot' && this.ranking(mode)[4]?.[1] === 100;
    return this.rows(isFrozen ? `${mode} week` : mode).slice(0, 5);
  }

  placeOf(board, member) {
    return this.ranking(board).findIndex(([name]) => name === member) + 1 || undefined;
  }

  scoreOf(board, member) {
    return this.#scores.get(board).get(member) ?? 0;
  }

  /** A daily that is still in play after midnight keeps its streak showing. One that is lost counts at once. */
  #daysMissedBy(member, day = this.#server.member(member).round?.dailyOf ?? this.#server.calendar.today) {
    if (this.scoreOf('daily', member) === 0) return Infinity;
    const isPlayed = this.#server.member(member).dailyDoneOn === day;
    return this.#server.calendar.daysMissed(this.#lastWins.get(member), day + Number(isPlayed));
  }

  streakOf(member, day) {
    return this.#daysMissedBy(member, day) < 2 ? this.scoreOf('daily', member) : 0;
  }

  mustWin(member) {
    const isPlayed = this.#server.member(member).dailyDoneOn === this.#server.calendar.today;
    return this.#daysMissedBy(member) === 1 && (isPlayed ? 'next' : 'today');
  }

  lastWeekOf(mode) {
    return this.past.filter((row) => row.mode === mode && row.week === this.#server.calendar.week - 1);
  }

  championOf(mode) {
    return this.lastWeekOf(mode).find(({ place }) => place === 1)?.member;
  }

  endWeek(week) {
    const server = this.#server;
    for (const mode of WEEKLY) {
      const ranking = this.ranking(`${mode} week`);
      const topThree = ranking.filter(([member]) => !server.member(member).isBlocked).slice(0, 3);
      if (topThree[0] !== ranking[0]) server.reached('blocked leaders passed over');
      this.past.unshift(...topThree.map(([member, score], index) => ({ mode, week, place: index + 1, member, score })));
      const weeks = [...new Set(this.past.filter((row) => row.mode === mode).map((row) => row.week))];
      this.past = this.past.filter((row) => row.mode !== mode || weeks.indexOf(row.week) < 52);
      this.#scores.get(`${mode} week`).clear();
    }
    this.#weekRounds.clear();
  }

  /** Returns the member's streak and place. Call it before the daily is marked as done. */
  winDaily(member, day) {
    const server = this.#server;
    const streak = this.streakOf(member, day) + 1;
    const between = Array.from(
      { length: streak > 1 ? day - this.#lastWins.get(member) - 1 : 0 },
      (_, index) => day - 1 - index,
    );
    if (between.some((past) => server.calendar.shortDays.has(past))) server.reached('streaks kept over a short day');
    if (between.some((past) => !server.calendar.connectedDays.has(past))) server.reached('streaks kept over an outage');
    if (this.#daysMissedBy(member, day) === 1) server.reached('streaks kept over a missed day');
    this.#set('daily', member, streak);
    this.#lastWins.set(member, day);
    return { streak, place: this.placeOf('daily', member) };
  }

  /** Returns the week's wins and the guesses that they took. */
  scoreDailyWeek(member, used) {
    const wins = this.scoreOf('daily week', member) + 1;
    const guesses = (wins > 1 ? this.#weekGuesses.get(member) : 0) + used;
    this.#set('daily week', member, wins);
    this.#weekGuesses.set(member, guesses);
    return { wins, guesses };
  }

  /** Returns the member's place, if this round changed it. */
  scoreAllTime(mode, member, score) {
    if (score === 0 || (mode !== 'oneshot' && score <= this.scoreOf(mode, member))) return undefined;
    this.#set(mode, member, mode === 'oneshot' ? this.scoreOf(mode, member) + score : score);
    return this.placeOf(mode, member);
  }

  hasUsedTheWeek(mode, member) {
    return this.#weekRounds.get(`${mode} ${member}`) === 10;
  }

  /** Returns the week's total and rounds, or nothing if the member has used all ten. */
  scoreWeek(mode, member, score) {
    const rounds = (this.#weekRounds.get(`${mode} ${member}`) ?? 0) + 1;
    if (rounds > 10) return undefined;
    this.#weekRounds.set(`${mode} ${member}`, rounds);
    const total = this.scoreOf(`${mode} week`, member) + score;
    if (score > 0) this.#set(`${mode} week`, member, total);
    return { total, rounds };
  }

  scoreRace(winner) {
    this.#set('race', winner, this.scoreOf('race', winner) + 1);
  }

  /** Returns the points that change hands. */
  scoreDuel(winner, loser) {
    const [high, low] = [winner, loser].map((member) => this.scoreOf('duel', member) || 1000);
    const stake = Math.round(32 / (1 + 10 ** ((high - low) / 400)));
    this.#set('duel', winner, high + stake);
    this.#set('duel', loser, low - stake);
    return stake;
  }

  /** The week's rounds stay used. */
  remove(member) {
    for (const scores of this.#scores.values()) scores.delete(member);
    this.past = this.past.filter((row) => row.member !== member);
  }

  giveRoundsBack(matches) {
    for (const key of this.#weekRounds.keys()) if (matches(...key.split(' '))) this.#weekRounds.delete(key);
  }

  /** With no mode, every board is emptied. */
  reset(mode) {
    for (const board of BOARDS.filter((name) => !mode || name.split(' ')[0] === mode)) {
      this.#scores.get(board).clear();
      this.past = this.past.filter((row) => row.mode !== board);
    }
    this.giveRoundsBack((used) => !mode || used === mode);
  }

  #set(board, member, score) {
    this.#scores.get(board).delete(member);
    this.#scores.get(board).set(member, score);
  }
}
