// The model works out what should happen from the moves and the dice alone. It shares no code with the bot.

import { must } from '../checks/breach.ts';
import { Boards } from './boards.ts';
import { Calendar } from './calendar.ts';
import { Channel } from './channel.ts';
import { Digests } from './digests.ts';
import { Roles } from './roles.ts';

/** All that the model knows of one server. */
export class Server {
  calendar = new Calendar();
  boards = new Boards(this);
  digests = new Digests(this);
  roles = new Roles(this);
  allowedChannels = [];
  language;
  lastWonMode;
  /** How many rated duels each pair has had, by "day member member". */
  ratedDuels = new Map();
  /** Who lost each pair's latest duel, and until when that is remembered, by "member member". */
  lastLosses = new Map();
  /** The range of each day's daily, as first seen. */
  dailyRanges = new Map();
  /** Whether the bot hears this server: 'up', 'cut', or 'half-open', which the bot takes for 'up'. */
  connection = 'up';
  /** When the last outage of the bot or its connection ended, for certain and at the latest. */
  outageEndedAt = 0;
  mayHaveEndedAt = 0;
  /** When the bot last started, or last may have found its store away. */
  mayHaveStartedAt = 0;
  #members = new Map();
  #channels = new Map();

  /** `world` gives the time, the dice and members' ids, and counts the events that the model reaches. */
  constructor(guildId, world) {
    this.guildId = guildId;
    this.world = world;
  }

  get now() {
    return this.world.now();
  }

  get members() {
    return [...this.#members.values()];
  }

  get channels() {
    return [...this.#channels.values()];
  }

  get matches() {
    return this.channels.flatMap(({ match }) => match ?? []);
  }

  get giveaways() {
    return this.channels.flatMap(({ giveaway }) => giveaway ?? []);
  }

  get rounds() {
    return this.members.flatMap(({ round }) => round ?? []);
  }

  member(name) {
    if (!this.#members.has(name)) this.#members.set(name, { name, dailyDoneOn: undefined, mayInviteAt: 0 });
    return this.#members.get(name);
  }

  channel(name) {
    if (!this.#channels.has(name)) this.#channels.set(name, new Channel(name));
    return this.#channels.get(name);
  }

  mayStartIn(channel) {
    return this.allowedChannels.length === 0 || this.allowedChannels.includes(channel);
  }

  /** The secrets that the bot drew for a game that should have just begun. */
  diceOf(kind, id) {
    const dice = this.world.diceOf(kind, id);
    must(dice, `a ${kind} did not begin`);
    return dice;
  }

  reached(event) {
    this.world.reached(event);
  }

  /** Expects a game's channel to be told this, whatever happens next. */
  notify({ id, channel }, notice) {
    return this.channel(channel).notify(id, notice, this.now);
  }

  withdrawNotices(matches) {
    for (const channel of this.channels) channel.withdraw((item) => Boolean(item.isNotice && matches(item)));
  }

  followCalendar() {
    const { week } = this.calendar;
    this.calendar.moveTo(this.now);
    if (this.calendar.week > week) this.boards.endWeek(week);
  }

  /** Call this whenever the bot saves something about the daily, or has a tick. */
  noteConnected() {
    if (this.connection !== 'cut') this.calendar.connectedDays?.add(this.calendar.today);
    this.digests.onSettingsChanged();
  }

  noteOutage({ isCertain = true, isOfProcess = true } = {}) {
    if (isCertain) this.outageEndedAt = this.now;
    if (isOfProcess) this.mayHaveStartedAt = this.now;
    this.mayHaveEndedAt = this.now;
  }
}
