import { mustEqual } from '../checks/breach.ts';
import { DAY, MINUTE } from '../time.ts';
import { WEEKLY } from './boards.ts';
import { weekOf } from './calendar.ts';

const NAMES = /\b(?:alice|bob|carol|dave|mod|admin)\b/g;

/** How each day's daily went, and what happens at midnight. */
export class Digests {
  channel;
  /** Until when yesterday's digest waits for dailies that are still in play. */
  waitsUntil;
  owesChampions = false;
  /** The latest day that the bot has seen begin. It looks only once there is a digest, a champion's role or a streak. */
  #seenDay;
  #days = new Map();
  #server;

  constructor(server) {
    this.#server = server;
  }

  countDaily(day, member, guesses) {
    const { played = 0, winners = [], wasWon } = this.#days.get(day) ?? {};
    const others = winners.filter((winner) => winner.member !== member);
    this.#days.set(day, {
      played: played + 1,
      winners: guesses ? [...others, { member, guesses }] : winners,
      wasWon: wasWon || guesses > 0,
    });
  }

  remove(member) {
    const isOther = (entry) => entry.member !== member;
    for (const day of this.#days.values()) day.winners = day.winners.filter(isOther);
    this.#repost(
      (digest) => ({ ...digest, winners: digest.winners.filter(isOther), lastWeek: digest.lastWeek.filter(isOther) }),
      true,
    );
  }

  reset() {
    this.#days.clear();
  }

  /** With no channel, the digest is turned off. One that has yet to be posted follows the setting. */
  moveTo(channel) {
    if (channel === this.channel) return;
    this.channel = channel;
    this.#repost((digest) => digest, false);
    this.onSettingsChanged();
  }

  onSettingsChanged() {
    const { roles, calendar } = this.#server;
    this.#seenDay =
      this.channel || roles.champion || calendar.connectedDays ? (this.#seenDay ?? calendar.today) : undefined;
    if (!this.channel) Object.assign(this, { waitsUntil: undefined, owesChampions: false });
  }

  checkMidnight() {
    if (this.#seenDay === undefined) return;
    const { calendar, roles, rounds, now } = this.#server;
    const { today } = calendar;
    const isNewWeek = weekOf(today) > weekOf(this.#seenDay);
    this.#server.noteConnected();
    roles.followBoard({ isNewWeek });
    this.owesChampions ||= isNewWeek && Boolean(this.channel);
    if (today > this.#seenDay && this.channel) this.waitsUntil = calendar.dayBeganAt + 15 * MINUTE;
    this.#seenDay = today;
    if (!this.waitsUntil || (now < this.waitsUntil && rounds.some(({ dailyOf }) => dailyOf === today - 1))) return;
    this.waitsUntil = undefined;
    this.#make(today - 1);
    this.owesChampions = false;
  }

  #make(day) {
    const server = this.#server;
    const { played = 0, winners = [] } = this.#days.get(day) ?? {};
    const unfinished = server.members
      .flatMap(({ round, idleDaily }) => [round, idleDaily])
      .filter((daily) => daily?.dailyOf === day);
    const modes = this.owesChampions ? WEEKLY : [];
    const lastWeek = modes.flatMap((mode) => server.boards.lastWeekOf(mode));
    let streak = 0;
    const wonDays = [...this.#days.keys()]
      .filter((past) => past <= day && this.#days.get(past).wasWon)
      .sort((a, b) => b - a);
    while (streak < wonDays.length && server.calendar.daysMissed(wonDays[streak], wonDays[streak - 1] ?? day + 1) < 2)
      streak++;
    if (lastWeek.length > 0 && weekOf(day) === weekOf(day + 1)) server.reached('champions announced after Monday');
    if (lastWeek.some(({ mode }) => mode === 'daily')) server.reached("the daily's champions announced");
    const digest = {
      day,
      played: played + unfinished.length,
      streak,
      lastWeek,
      // Copied, because the digest keeps to the setting as it was at midnight.
      prize: { ...server.roles.champion },
      winners: winners.toSorted((a, b) => a.guesses - b.guesses),
    };
    if (isEmpty(digest)) return;
    server.withdrawNotices((notice) => notice.digest);
    server.notify({ id: 'digest', channel: this.channel }, noticeOf(digest));
    server.reached('digests');
  }

  /** Changes a digest that is still waiting to be posted. */
  #repost(change, isInPlace) {
    const server = this.#server;
    const notice = server.channels.flatMap(({ waiting }) => waiting).find((item) => item.digest && !item.isWithdrawn);
    if (!notice) return;
    const digest = change(notice.digest);
    if (isInPlace) Object.assign(notice, noticeOf(digest), { isWithdrawn: isEmpty(digest) });
    else {
      notice.isWithdrawn = true;
      if (this.channel)
        server.notify({ id: 'digest', channel: this.channel }, noticeOf(digest)).givenUpAt = notice.givenUpAt;
    }
  }
}

const isEmpty = ({ played, lastWeek }) => played === 0 && lastWeek.length === 0;

function noticeOf(digest) {
  const { day, played, streak, winners, lastWeek, prize } = digest;
  const crowned = lastWeek.filter(({ mode, place }) => mode === prize.mode && place === 1);
  const names = [...winners, ...lastWeek, ...crowned].map(({ member }) => member);
  return {
    digest,
    isFreeForm: true,
    says: (t) => [
      played > 0 && [t.date(new Date(day * DAY)), t.stats.played(played), t.digest.streak(streak)],
      winners.map(({ guesses }) => t.board.guesses(guesses)),
      lastWeek.map(({ mode, place, member }) => [`**${t.modes[mode]}**`, `${['🥇', '🥈', '🥉'][place - 1]} ${member}`]),
      crowned.map(({ member }) => t.digest.crowned(`@${member}`, `@${prize.role}`)),
    ],
    rows: lastWeek.map(({ member, score }) => `${member} ${score}`),
    pings: crowned.map(({ member }) => member),
    check: ({ text }) => mustEqual(text.match(NAMES) ?? [], names, 'a digest names the wrong members'),
  };
}
