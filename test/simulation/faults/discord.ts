const REFUSED = { status: 403, code: 50013 };

/** By the status that a move names. A 504 is a post that Discord took, but did not confirm. */
const POST_FAULTS = {
  403: REFUSED,
  429: { status: 429, headers: { 'retry-after': '1', 'x-ratelimit-scope': 'user' } },
  502: { status: 502 },
  504: { status: 504, isAfterEffect: true },
};

/** Decides which of the bot's requests fail or hang. Moves set it up, and the fake Discord asks it. */
export class DiscordFaults {
  /** How the reply to the next interaction fails: 'lost', 'expired' or 'unconfirmed'. */
  nextReply;
  /** The statuses of each channel's next posts, by channel id. */
  nextPosts = new Map();
  /** The status of every role change, if they fail. */
  roleStatus;
  /** While this is set, nothing that the bot sends has any effect. */
  isBotDead = false;
  #slowness;

  /** While Discord is slow, posts hang, so that answers pile up behind them and merge. */
  get isSlow() {
    return this.#slowness !== undefined;
  }

  slowDown() {
    if (this.isSlow) return;
    const slowness = {};
    slowness.over = new Promise((resolve) => Object.assign(slowness, { resolve }));
    this.#slowness = slowness;
  }

  catchUp() {
    this.#slowness?.resolve();
    this.#slowness = undefined;
  }

  recover() {
    this.nextReply = undefined;
    this.roleStatus = undefined;
    this.nextPosts.clear();
    this.catchUp();
  }

  async faultFor({ path }) {
    const [, resource, id] = path.split('/');
    if (this.isBotDead) return REFUSED;
    if (resource === 'interactions') return this.#replyFault();
    if (path.includes('/roles/')) return POST_FAULTS[this.roleStatus];
    if (resource !== 'channels') return undefined;
    await this.#slowness?.over;
    return POST_FAULTS[this.nextPosts.get(id)?.shift()];
  }

  #replyFault() {
    const how = this.nextReply;
    if (how === 'unconfirmed') this.nextReply = undefined;
    return { lost: { status: 500 }, expired: { status: 404, code: 10062 }, unconfirmed: POST_FAULTS[504] }[how];
  }
}
