import { must } from './checks/breach.ts';
import { checkNothingWaits, checkPost } from './checks/posts.ts';
import { checkReply } from './checks/replies.ts';
import { checkErased, checkRecordsSurviveJson } from './checks/store.ts';
import { allowPauses, followTick } from './model/deadlines.ts';
import { followAct, followPostResult } from './model/delivery.ts';
import { Server } from './model/server.ts';
import { WATCHER } from './stage.ts';

/** Keeps the bot and the model in step, and compares them after each step. */
export class Run {
  /** How the next move that saves anything goes wrong. See `moves/members.ts`. */
  nextMishap;
  isNextEventRepeated = false;
  /** A typed number that Discord has yet to deliver. */
  heldUp;
  #serversByChannel = new Map();
  #replies = [];

  /** `observer` is told of each event that the model reaches, and of all that the bot shows. */
  constructor(stage, observer) {
    this.stage = stage;
    this.observer = observer;
    this.world = {
      now: () => stage.now,
      diceOf: (kind, id) => stage.secrets.get(`${kind} ${id}`),
      idOf: (name) => stage.named.get(name.replace(/\d+$/, '')).id,
      hasLeft: (name) => Boolean(stage.named.get(name).hasLeft),
      reached: (event) => observer.reached(event),
    };
    this.servers = stage.guilds.map(({ id }) => new Server(id, this.world));
    for (const channel of stage.discord.world.channels.values()) this.addChannel(channel);
  }

  addChannel({ id, guild }) {
    const server = this.servers.find(({ guildId }) => guildId === guild.id);
    this.#serversByChannel.set(this.stage.nameOf(id), server);
    server.channel(this.stage.nameOf(id));
  }

  serverOf(channelName) {
    return this.#serversByChannel.get(channelName);
  }

  setClock(now) {
    this.stage.now = now;
    for (const server of this.servers) server.followCalendar();
  }

  /** Tells the model of an act that the bot has handled. */
  follow(act) {
    const server = this.serverOf(act.channel);
    const expected = followAct(server, act);
    if (expected) this.#replies.push({ act, expected, server });
  }

  /** Lets the bot and the model each check their deadlines. */
  async tick({ mayBeCutShort = false } = {}) {
    await this.stage.tick();
    for (const { type, channel, status } of this.stage.recorder.events) {
      // A post in this very tick may have given its channel's games more time.
      const known = type === 'answered' && this.serverOf(channel).channel(channel);
      if (known && (known.isFailing || status !== 200)) known.mayHaveFailedAt = this.stage.now;
    }
    for (const server of this.servers) {
      await followTick(server, (game) => this.#hasEnded(server, game), mayBeCutShort);
      if (!mayBeCutShort) continue;
      server.noteOutage();
      allowPauses(server);
    }
    this.check({ isBusy: true });
    this.#checkNothingIsOwed();
  }

  /** Checks all that the bot has sent since the last step. `isBusy` says that several things happened at once. */
  check({ isBusy = false } = {}) {
    const { stage } = this;
    const events = stage.recorder.take();
    this.observer.show(events);
    const channels = this.servers.flatMap((server) => server.channels);
    for (const channel of channels) channel.withdrawStaleAnswers(stage.now);
    const killedAt = events.findIndex(({ type }) => type === 'killed');
    for (const [index, event] of events.entries()) this.#followEvent(event, { isBusy, isRecorded: index > killedAt });
    for (const { act, expected, server } of this.#replies.splice(0)) {
      checkReply(act, expected, events, server);
      if (expected.erased && !isBusy) checkErased(stage, server.guildId, expected.erased);
    }
    checkRecordsSurviveJson(stage);
    for (const channel of channels) channel.endStep();
  }

  #followEvent(event, { isBusy, isRecorded }) {
    const server = this.serverOf(event.channel) ?? this.servers.find(({ guildId }) => guildId === event.guildId);
    const channel = event.channel && server.channel(event.channel);
    switch (event.type) {
      case 'complaint':
        return must(false, 'the bot met an error', event.reason);
      case 'sent':
        return checkPost(channel, event, isBusy);
      case 'posted':
        for (const item of channel.sent.get(event.nonce)) item.isPosted = true;
        return;
      case 'answered':
        return followPostResult(server, channel, event, isRecorded);
      case 'role':
        return server.roles.onRequest(event, isRecorded);
      case 'killed':
      case 'stopped':
        for (const each of this.servers.flatMap(({ channels }) => channels)) each.onBotStopped();
        for (const member of this.servers.flatMap(({ members }) => members))
          Object.assign(member, { raceStarts: [], pointers: [] });
    }
  }

  #checkNothingIsOwed() {
    const { faults, now } = this.stage;
    for (const server of this.servers) {
      if (server.connection === 'up') server.roles.checkAttempts();
      for (const channel of server.channels) {
        if (!faults.isSlow && channel.canPost(now) && !channel.isDeleted) checkNothingWaits(channel);
      }
    }
  }

  /** Finds out what a member could: from the game's result if it was just posted, or else from /guess status. */
  async #hasEnded(server, game) {
    const { stage } = this;
    const { discord, named, recorder, faults } = stage;
    if (recorder.events.some(({ type, message }) => type === 'sent' && game.salt && message.text.includes(game.salt)))
      return true;
    if (server.connection !== 'up') return false;
    const asker = named.get(game.owner ?? (game.kind === 'race' ? WATCHER : game.players[0]));
    const { nextReply } = faults;
    faults.nextReply = undefined;
    const { id } = discord.member(asker, named.get(game.channel.replace(/\d+$/, ''))).slash('/guess status');
    await stage.settle();
    faults.nextReply = nextReply;
    const status = recorder.takeReplyTo(id);
    must(status, 'an interaction was not answered once');
    return !status.buttons.some((button) => button.id.endsWith(`:${game.id}`));
  }
}
