import { DAY, MINUTE } from '../stage.ts';
import { weekOf } from './calendar.ts';

/** How each day's daily went, and the digest that is owed. */
export class Digests {
  /** By day. */
  #days = new Map();
  /** The day whose digest is yet to be made. */
  #waiting;
  /** What the digest that has been made should say, until it is told. */
  owed;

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
    for (const day of this.#days.values()) day.winners = day.winners.filter((winner) => winner.member !== member);
    if (!this.owed) return;
    this.owed.names = this.owed.names.filter((name) => name !== member);
    if (this.owed.played === 0 && this.owed.names.length === 0) this.owed = undefined;
  }

  reset() {
    this.#days.clear();
  }

  turnOff() {
    this.#waiting = undefined;
    this.owed = undefined;
  }

  onMidnight({ today, dayBeganAt }) {
    this.#waiting = { day: today - 1, until: dayBeganAt + 15 * MINUTE };
  }

  /** `dailies` are the open ones, each with its day. */
  onTick(now, dailies, champions) {
    if (this.owed && now >= this.owed.madeAt + DAY) this.owed = undefined;
    if (!this.#waiting) return;
    const { day, until } = this.#waiting;
    const open = dailies.filter((daily) => daily.day === day);
    const isInPlay = open.some(({ isAside }) => !isAside);

    if (now < until && isInPlay) return;
    this.#waiting = undefined;

    const { played = 0, winners = [] } = this.#days.get(day) ?? {};
    const crowned = weekOf(day + 1) > weekOf(day) ? champions : [];
    if (played + open.length + crowned.length === 0) return;
    let streak = 0;
    while (this.#days.get(day - streak)?.wasWon) streak++;
    const names = [...winners.toSorted((a, b) => a.guesses - b.guesses).map(({ member }) => member), ...crowned];
    this.owed = { day, played: played + open.length, streak, names, madeAt: now };
  }
}
