import { isPlayerOf } from '../saved.ts';
import { DAY, MINUTE, ROLES, SECOND } from '../stage.ts';
import { BOARDS, Boards } from './boards.ts';
import { Calendar, weekOf } from './calendar.ts';
import { Digests } from './digests.ts';
import { Giveaways } from './giveaways.ts';
import { isGuess } from './meaning.ts';
import { isStaff, storyOf } from './story.ts';

/** What should be so, worked out from the moves and the secrets, with none of the bot's code. */
export class Model {
  calendar = new Calendar();
  boards = new Boards();
  digests = new Digests();
  /** By game: the day on which it began, when it was last played, and for a race who has guessed. */
  notes = new Map();
  /** The results that a channel has yet to be told. */
  owed = [];
  /** By "day member" and "day member member": how many have been begun, and not given back by staff. */
  dailies = new Map();
  ratedDuels = new Map();
  /** By member. */
  lastRounds = new Map();
  /** By member: until when. */
  waitsToInvite = new Map();
  /** By member: where their next number is told that it came too late for a round. */
  lateNotes = new Map();
  /** The games of which a message that hangs may still tell. */
  openWhileSlow = [];
  /** By "member role": those that were won in a giveaway. */
  prizeRoles = new Set();
  /** By "member role": the last week in which its member left. */
  lostRoles = new Map();
  startedAt = 0;
  #saved;
  #lastDayTicked = this.calendar.today;

  constructor(stage) {
    this.giveaways = new Giveaways((member) => stage.named.get(member).id);
  }

  /** Follows a step, and returns its story. */
  follow(step) {
    const { calendar } = this;
    const { week } = calendar;
    calendar.moveTo(step.now);
    if (calendar.week > week) this.boards.turnWeek(calendar.week - week);
    if (step.isRestart || step.isOutage || step.isBack) this.startedAt = step.now;
    for (const [member, { until }] of this.lateNotes) if (until <= step.now) this.lateNotes.delete(member);
    for (const game of step.isRestore ? step.before.games : []) {
      if (game.kind === 'giveaway' && game.dueAt <= step.now) this.notes.get(game.key).restoredAt = step.now;
    }
    if (step.wasSlow) this.openWhileSlow.push(...step.before.games);
    else this.openWhileSlow = [];
    this.#saved = step.before;
    const story = storyOf(step, this);
    this.#saved = step.after;

    this.owed = this.owed.filter((result) => !this.#isGivenUp(result, story));
    if (story.act) this.#followGuess(story);
    for (const end of story.ended) this.#end(end, story);
    for (const game of story.begun) this.#begin(game, story);
    for (const game of story.takenUp) this.#open(game, story);
    if (story.act) this.#followStaff(story);
    this.#followLeavers(story);
    this.#followSettings(story);
    return story;
  }

  mayStartIn(channel) {
    const { allowedChannels } = this.#saved.settings;
    return allowedChannels.length === 0 || allowedChannels.includes(channel);
  }

  mayEnter(giveaway, { member, at, roles }) {
    const isOpen = at < giveaway.dueAt && !this.notes.get(giveaway.key).restoredAt;
    const hasRole = !giveaway.requiredRoleId || roles.includes(giveaway.requiredRoleId);
    return isOpen && hasRole && this.giveaways.usedBy(giveaway, member) < giveaway.guessLimit;
  }

  isTodays(game) {
    return game && this.notes.get(game.key).day === this.calendar.today;
  }

  /** What a member's next number here should be told of, if no game takes it. */
  lateNoteFor(member, channel) {
    if (this.lateNotes.get(member)?.channel === channel) return 'timed out';
    const aside = this.#saved.asideOf(member);
    return aside?.channel === channel && this.isTodays(aside) && !this.notes.get(aside.key).wasTold
      ? 'aside'
      : undefined;
  }

  hasHadDaily(member) {
    return this.dailies.get(`${this.calendar.today} ${member}`) > 0;
  }

  /** The day by which a member's streak is judged. */
  dayFor = (member) => {
    const round = this.#saved.roundOf(member);
    return round?.isDaily ? this.notes.get(round.key).day : this.calendar.today;
  };

  /** A post cannot be called back once it hangs, or if it leaves in the very tick that gives it up. */
  #isGivenUp(result, { now, forgotten, deletedChannel, isTick, wasSlow }) {
    const isGone = !wasSlow && (result.isDropped || result.members.includes(forgotten));
    result.isDropped ||= result.members.includes(forgotten) || (isTick && now >= result.endedAt + DAY);
    return isGone || result.game.channel === deletedChannel;
  }

  #followGuess(story) {
    const { act, meant, verdict, played, isInGracePeriod, lateNote, now } = story;
    const { member, channel, value } = act;
    this.#followLateNotes(story);
    if (lateNote === 'aside') this.notes.get(story.before.asideOf(member).key).wasTold = true;
    if (!meant || !isGuess(act)) return;
    const notes = this.notes.get(meant.key);
    const isAsked = meant.isDaily && value < 0 && !story.isNamed && !isInGracePeriod;
    if (meant.kind === 'round' && !isAsked)
      Object.assign(notes, { playedAt: now }, !isInGracePeriod && { racingIn: new Set(), spared: undefined });
    if (played.includes(meant)) notes.playedAt = now;
    if (meant.kind === 'race') this.#noteRacing(member, channel);
    if (meant.kind === 'race' && value >= 1 && value <= meant.start.high) notes.racers.add(member);
    if (meant.kind === 'giveaway' && verdict !== 'free') this.giveaways.enter(meant, act);
  }

  /** A member is told of a time-out once: by their first number there, or by a move that finds no game. */
  #followLateNotes({ act, meant, lateNote, isOutdated }) {
    const { member, channel, name, way } = act;
    const isFirstNumber =
      name === 'number' && (meant || lateNote || isOutdated) && this.lateNotes.get(member)?.channel === channel;
    const wasTold = way !== 'typed' && name !== 'status' && !this.#saved.has('timeout', member);
    if (isFirstNumber || wasTold) this.lateNotes.delete(member);
  }

  #noteRacing(member, channel) {
    this.notes.get(this.#saved.roundOf(member)?.key)?.racingIn.add(channel);
  }

  #startGracePeriod(match, now) {
    for (const round of this.#saved.games.filter(({ owner }) => owner)) {
      const notes = this.notes.get(round.key);
      const wasPlaying =
        match.kind === 'duel'
          ? isPlayerOf(match, round.owner)
          : match.kind === 'race' && notes?.racingIn.has(match.channel);
      if (wasPlaying) notes.spared = { channel: match.channel, until: now + 10 * SECOND };
    }
  }

  #begin(game, story) {
    this.notes.set(game.key, {
      day: this.calendar.today,
      beganAt: story.now,
      isStanding: !story.act,
      racers: new Set(),
    });
    this.#open(game, story);
    if (game.kind === 'race' && story.act) this.#noteRacing(story.act.member, game.channel);
    const { today } = this.calendar;
    if (game.isDaily) count(this.dailies, `${today} ${game.owner}`, 1);
    if (game.kind === 'duel')
      this.notes.get(game.key).isRated =
        count(this.ratedDuels, `${today} ${game.players.toSorted().join(' ')}`, 1) <= 3;
  }

  #open(game, { now }) {
    Object.assign(this.notes.get(game.key), { playedAt: now, racingIn: new Set(), spared: undefined, wasTold: false });
    this.lateNotes.delete(game.owner);
  }

  #end(end, story) {
    const { game, cause } = end;
    const owe = (members, says) => this.owed.push({ game, members, endedAt: story.now, ...says });
    if (game.kind === 'round') return this.#endRound(end, story, owe);
    if (cause === 'channel gone' || cause === 'accepted') return;
    const isByStaff = cause === 'stopped' || story.act?.name === 'erase';
    if (game.kind === 'invitation' && !isByStaff) this.waitsToInvite.set(game.players[0], story.now + 5 * MINUTE);
    this.#startGracePeriod(game, story.now);
    if (game.kind === 'giveaway' && cause === 'time' && !this.notes.get(game.key).restoredAt) {
      const result = this.giveaways.resultOf(game, story.before);
      for (const winner of result.winners) this.prizeRoles.add(`${winner} ${game.roleId}`);
      return owe([], result.winners.length > 0 ? result : {});
    }
    const winner = this.#winnerOf(end, story);
    if (!winner) return owe([], {});
    if (game.kind === 'race' && this.notes.get(game.key).racers.size > 1) this.boards.scoreRace(winner);
    if (game.kind !== 'duel') return owe([winner], { winner });
    const { isRated } = this.notes.get(game.key);
    if (isRated) this.boards.scoreDuel(winner, rivalOf(game, winner));
    owe(game.players, { winner, isRated });
  }

  #winnerOf({ game, cause }, { act, forgotten }) {
    if (cause === 'won') return act.member;
    if (game.kind !== 'duel') return undefined;
    if (cause === 'time') return game.isPaused ? undefined : rivalOf(game, game.turn);
    if (cause === 'forgotten') return rivalOf(game, forgotten);
    return cause === 'quit' ? rivalOf(game, act.member) : undefined;
  }

  #endRound({ game, cause }, { now }, owe) {
    const { owner, rules, isDaily } = game;
    const notes = this.notes.get(game.key);
    const { day } = notes;
    if (cause === 'stopped') return isDaily && count(this.dailies, `${day} ${owner}`, -1);
    const used = game.used + Number(cause === 'won' || cause === 'lost');
    const score = cause === 'won' ? Math.round(rules.range.high / used) : 0;
    const says = this.boards.scoreRound(game, score, {
      day,
      isOfThisWeek: weekOf(day) === this.calendar.week,
    });
    if (isDaily) this.digests.countDaily(day, owner, score > 0 ? used : 0);

    if (cause === 'forgotten') return;
    const isIdle = cause === 'time' || cause === 'channel gone';
    const hasPlayedSince = isIdle && game.isAside && this.lastRounds.get(owner)?.id > game.id;
    if (!hasPlayedSince) this.lastRounds.set(owner, { ...game, hasGuessed: used > 0 });
    if (!isIdle) owe([owner], { ...says, hasGuessed: used > 0 });
    else if (!game.isAside && cause === 'time')
      this.lateNotes.set(owner, { channel: game.channel, until: now + 10 * MINUTE });
  }

  #followStaff({ act, forgotten, before, after }) {
    const target = act.options.member;
    const drawn =
      act.name === 'draw' && before.games.find(({ id, hostId }) => id === act.args[0] && hostId === act.member);
    if (drawn) Object.assign(this.notes.get(drawn.key), { isDrawnEarly: true, restoredAt: undefined });
    if (forgotten) this.giveaways.withdraw(forgotten);
    const blocked = after.has('block', target) && !before.has('block', target) ? target : undefined;
    for (const member of [forgotten, blocked].filter(Boolean)) {
      this.lateNotes.delete(member);
      for (const game of after.games) this.notes.get(game.key).racers.delete(member);
    }
    const removed = forgotten ?? (isStaff(act) && act.name === 'remove' ? target : undefined);
    if (removed) {
      this.boards.remove(removed);
      this.digests.remove(removed);
    }
    if (forgotten) {
      this.boards.stats.delete(forgotten);
      this.lastRounds.delete(forgotten);
    }
    if (forgotten && act.name === 'erase') this.#giveBack(forgotten);
    if (act.way === 'button' && act.name === 'reset') {
      this.boards.reset(act.args[0]);
      if ((act.args[0] ?? 'daily') === 'daily') this.digests.reset();
    }
  }

  #followLeavers({ act, leaver }) {
    this.giveaways.leavers.delete(act?.member);
    if (!leaver) return;
    this.giveaways.leavers.add(leaver);
    for (const role of ROLES) this.lostRoles.set(`${leaver} ${role}`, this.calendar.week);
  }

  #giveBack(member) {
    this.waitsToInvite.delete(member);
    this.boards.giveRoundsBack((_mode, user) => user === member);
    for (const counts of [this.dailies, this.ratedDuels]) {
      for (const key of counts.keys()) if (key.split(' ').includes(member)) counts.delete(key);
    }
  }

  #followSettings({ act, after, now, isTick }) {
    const { calendar, digests, boards } = this;
    const { timeZone, digestChannelId } = after.settings;
    calendar.setZone(timeZone);
    if (!digestChannelId) digests.turnOff();
    for (const game of after.games) this.notes.get(game.key).isStanding &&= after.has('standing', game.channel);
    // A change of zone first ends any day that is over.
    if (!isTick && act?.name !== 'timezone') return;
    if (calendar.today > this.#lastDayTicked && digestChannelId) digests.onMidnight(calendar);
    this.#lastDayTicked = calendar.today;
    const dailies = after.games
      .filter(({ isDaily }) => isDaily)
      .map((game) => ({ ...game, ...this.notes.get(game.key) }));
    digests.onTick(
      now,
      dailies,
      BOARDS.flatMap((mode) => boards.champions.get(mode) ?? []),
    );
  }
}

const rivalOf = ({ players }, member) => players.find((player) => player !== member);

function count(counts, key, change) {
  counts.set(key, Math.max(0, (counts.get(key) ?? 0) + change));
  return counts.get(key);
}
