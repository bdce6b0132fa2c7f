const PRESETS = ['easy', 'normal', 'hard', 'hell', 'oneshot', 'liar'];

export const BOARDS = [...PRESETS, 'custom', 'daily', 'race', 'duel', ...PRESETS.map((mode) => `${mode} week`)];

/** Every board, and the totals behind them. */
export class Boards {
  /** By board, then member, in the order in which they reached their scores. */
  #scores = new Map(BOARDS.map((board) => [board, new Map()]));
  /** By mode. */
  champions = new Map();
  /** By "mode member": the week's rounds that have counted. */
  #weekRounds = new Map();
  /** By member. */
  #lastDailyWin = new Map();
  /** By member. */
  stats = new Map();

  /** Best first, such as "alice 50". `dayFor` gives the day by which a member's streak is judged. */
  rows(board, dayFor) {
    return [...this.#scores.get(board)]
      .filter(([member, score]) => score > 0 && (board !== 'daily' || this.streakOf(member, dayFor(member)) > 0))
      .sort((a, b) => b[1] - a[1])
      .map((row) => row.join(' '));
  }

  streakOf(member, day) {
    return day - this.#lastDailyWin.get(member) <= 1 ? this.#scoreOf('daily', member) : 0;
  }

  turnWeek(weeks) {
    for (const mode of PRESETS) {
      this.champions.set(mode, weeks === 1 ? this.rows(`${mode} week`)[0]?.split(' ')[0] : undefined);
      this.#scores.get(`${mode} week`).clear();
    }
    this.#weekRounds.clear();
  }

  /** Returns what its result should say. */
  scoreRound({ owner, rules: { mode }, isDaily }, score, { day, isOfThisWeek }) {
    const { played = 0, won = 0 } = this.stats.get(owner) ?? {};
    this.stats.set(owner, { played: played + 1, won: won + Number(score > 0) });
    if (isDaily) {
      const streak = score > 0 ? this.streakOf(owner, day) + 1 : 0;
      this.#set(mode, owner, streak);
      this.#lastDailyWin.set(owner, day);
      return { score, streak };
    }
    if (mode === 'oneshot') this.#add(mode, owner, score);
    else if (score > this.#scoreOf(mode, owner)) this.#set(mode, owner, score);

    const rounds = (this.#weekRounds.get(`${mode} ${owner}`) ?? 0) + 1;
    if (mode === 'custom' || !isOfThisWeek || rounds > 10) return { score };
    this.#weekRounds.set(`${mode} ${owner}`, rounds);
    this.#add(`${mode} week`, owner, score);
    return { score, week: [this.#scoreOf(`${mode} week`, owner), rounds] };
  }

  scoreRace(winner) {
    this.#add('race', winner, 1);
  }

  scoreDuel(winner, loser) {
    const [high, low] = [winner, loser].map((member) => this.#scoreOf('duel', member) || 1000);
    const stake = Math.round(32 / (1 + 10 ** ((high - low) / 400)));
    this.#set('duel', winner, high + stake);
    this.#set('duel', loser, low - stake);
  }

  /** The week's rounds stay used. */
  remove(member) {
    for (const scores of this.#scores.values()) scores.delete(member);
    for (const [mode, champion] of this.champions) if (champion === member) this.champions.delete(mode);
  }

  giveRoundsBack(matches) {
    for (const key of this.#weekRounds.keys()) if (matches(...key.split(' '))) this.#weekRounds.delete(key);
  }

  /** With no mode, all. */
  reset(mode) {
    for (const board of BOARDS.filter((name) => !mode || name.split(' ')[0] === mode)) {
      this.#scores.get(board).clear();
      this.champions.delete(board);
    }
    this.giveRoundsBack((used) => !mode || used === mode);
  }

  #scoreOf(board, member) {
    return this.#scores.get(board).get(member) ?? 0;
  }

  #set(board, member, score) {
    this.#scores.get(board).delete(member);
    this.#scores.get(board).set(member, score);
  }

  #add(board, member, points) {
    if (points > 0) this.#set(board, member, this.#scoreOf(board, member) + points);
  }
}
