import { DAY, FIRST_MOMENT, HOUR } from '../time.ts';

const formats = new Map();

function dateIn(zone, at) {
  if (!formats.has(zone)) formats.set(zone, new Intl.DateTimeFormat('sv', { timeZone: zone }));
  return Date.parse(formats.get(zone).format(at)) / DAY;
}

function startOf(day, zone) {
  let at = day * DAY - 14 * HOUR;
  while (dateIn(zone, at) < day) at += HOUR / 2;
  return at;
}

/** Weeks begin on Monday, and day 4 was one. */
export const weekOf = (day) => Math.floor((day - 4) / 7);

export const mondayOf = (week) => new Date((week * 7 + 4) * DAY).toISOString().slice(0, 10);

/** The server's days, counted one by one as they end. */
export class Calendar {
  zone = 'UTC';
  today = Math.floor(FIRST_MOMENT / DAY);
  dayBeganAt = this.today * DAY;
  dayEndsAt = this.dayBeganAt + DAY;
  /** The days that began late because of a change of zone. */
  shortDays = new Set();
  /** The days on which the bot was connected, from the server's first won daily on. */
  connectedDays;

  get week() {
    return weekOf(this.today);
  }

  get weekEndsAt() {
    return Math.max(this.dayEndsAt, startOf((this.week + 1) * 7 + 4, this.zone));
  }

  /** How many of the days between these two count against a streak. */
  daysMissed(from, to) {
    const between = Array.from({ length: Math.max(0, to - from - 1) }, (_, index) => from + 1 + index);
    return between.filter((day) => !this.shortDays.has(day) && this.connectedDays.has(day)).length;
  }

  moveTo(now) {
    while (now >= this.dayEndsAt) {
      this.today++;
      this.dayBeganAt = this.dayEndsAt;
      if (this.dayBeganAt > startOf(this.today, this.zone)) this.shortDays.add(this.today);
      this.dayEndsAt = startOf(this.today + 1, this.zone);
    }
  }

  /** The day in progress ends once both zones have reached the next date. */
  setZone(zone) {
    if (zone !== this.zone) this.dayEndsAt = Math.max(this.dayEndsAt, startOf(this.today + 1, zone));
    this.zone = zone;
  }
}
