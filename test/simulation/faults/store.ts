import { StoreError } from '../../../src/store/backend.ts';

/** A store's backend that keeps JSON in a map, and fails on request. It outlives the bot, as a file would. */
export class FaultyBackend {
  rows = new Map();
  isDown = false;
  /** How many more writes succeed. */
  writesLeft = Infinity;
  hasRefusedAWrite = false;
  /** Called after each write that succeeds. */
  onWritten;
  /** The records that were given to `write` since the last check. */
  unchecked = [];
  #hold;
  #timeLimits = new Set();

  /** Makes the next write hang until `release`. */
  hold() {
    this.#hold = { isWriting: false };
  }

  get isHoldingAWrite() {
    return this.#hold?.isWriting ?? false;
  }

  /** Ends the hold. The held write may take effect and be reported as failed all the same. */
  release({ takesEffect = true, succeeds = true } = {}) {
    this.#hold.resolve?.({ takesEffect, succeeds });
    this.#hold = undefined;
  }

  /** Replaces the store's own time limit on a transaction, so that only `runOutOfTime` ends one. */
  timeLimit = (_ms, work, onLate) =>
    new Promise((resolve, reject) => {
      const expire = () => {
        onLate?.();
        reject(new StoreError('it gave no answer in time'));
      };
      this.#timeLimits.add(expire);
      work.then(resolve, reject).finally(() => this.#timeLimits.delete(expire));
    });

  runOutOfTime() {
    for (const expire of this.#timeLimits) expire();
  }

  async get(key) {
    this.#refuseIfDown();
    return this.rows.has(key) ? JSON.parse(this.rows.get(key)) : undefined;
  }

  getMany(keys) {
    return Promise.all(keys.map((key) => this.get(key)));
  }

  async page(range, limit) {
    return this.#keysIn(range)
      .slice(0, limit)
      .map((key) => [key, JSON.parse(this.rows.get(key))]);
  }

  async guildIdsIn(range) {
    return [...new Set(this.#keysIn(range).map((key) => key.split(':')[0]))];
  }

  async *snapshot() {
    yield await this.page({ after: '0', before: ':' }, Infinity);
  }

  async write(changes) {
    this.#refuseIfDown();
    for (const [key, stored] of changes) if (stored) this.unchecked.push({ key, stored });
    const { takesEffect, succeeds } = await this.#resultOfWrite();
    for (const [key, stored] of takesEffect ? changes : []) {
      if (stored) this.rows.set(key, JSON.stringify(stored));
      else this.rows.delete(key);
    }
    this.hasRefusedAWrite ||= !succeeds;
    if (!succeeds) throw new Error('the write failed');
    this.onWritten?.();
  }

  #resultOfWrite() {
    const isAllowed = this.writesLeft-- > 0;
    if (this.#hold) return new Promise((resolve) => Object.assign(this.#hold, { isWriting: true, resolve }));
    return { takesEffect: isAllowed, succeeds: isAllowed };
  }

  #keysIn({ after, before }) {
    this.#refuseIfDown();
    return [...this.rows.keys()].filter((key) => key > after && key < before).sort();
  }

  #refuseIfDown() {
    if (this.isDown) throw new Error('the store is down');
  }
}
