const MUTE_MS = 60_000;

/** What is going wrong at Discord. Moves set it, the stand-in acts on it, and the rules make allowance for it. */
export class Troubles {
  /** How the next reply to an interaction fails: 'lost', 'expired' or 'unconfirmed'. */
  nextReply;
  /** By channel: the status of each of its next posts. */
  nextPosts = new Map();
  /** The channels in which the bot may not post. */
  closed = new Set();
  /** The status of every change of role, if they fail. */
  roleStatus;
  #mutedUntil = new Map();
  #slowness;
  #stage;

  constructor(stage) {
    this.#stage = stage;
  }

  /** While it is, posts hang, so that answers pile up behind them and merge. */
  get isSlow() {
    return this.#slowness !== undefined;
  }

  slowDown() {
    if (this.isSlow) return;
    const slowness = {};
    slowness.ended = new Promise((end) => Object.assign(slowness, { end }));
    this.#slowness = slowness;
  }

  catchUp() {
    this.#slowness?.end();
    this.#slowness = undefined;
  }

  mendAll() {
    this.catchUp();
    this.nextPosts.clear();
    this.roleStatus = undefined;
  }

  /** A bot that starts has drawn no 403 yet. */
  forgetMutes() {
    this.#mutedUntil.clear();
  }

  forget(channel) {
    for (const known of [this.closed, this.nextPosts, this.#mutedUntil]) known.delete(channel);
  }

  get muteEnds() {
    return [...this.#mutedUntil.values()];
  }

  canPostIn(channel) {
    return !this.closed.has(channel) && (this.#mutedUntil.get(channel) ?? 0) <= this.#stage.now;
  }

  /** The stand-in asks this of every request. */
  faultFor = async ({ path }) => {
    if (path.endsWith('/callback')) return this.#faultForReply();
    if (path.includes('/roles/')) return this.roleStatus && { status: this.roleStatus, code: 50013 };
    if (!path.endsWith('/messages')) return undefined;
    await this.#slowness?.ended;
    const channel = this.#stage.nameOf(path.split('/')[2]);
    const status = this.nextPosts.get(channel)?.shift();
    if (status === 403) this.#mutedUntil.set(channel, this.#stage.now + MUTE_MS);
    // A gateway's time-out leaves it open whether the post was made. Here it was.
    return status && { status, code: 50013, isAfterEffect: status === 504 };
  };

  #faultForReply() {
    if (this.nextReply === 'lost') return { status: 502 };
    if (this.nextReply === 'expired') return { status: 404, code: 10062 };
    if (this.nextReply !== 'unconfirmed') return undefined;
    this.nextReply = undefined;
    return { status: 504, isAfterEffect: true };
  }
}
