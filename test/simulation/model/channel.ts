import { DAY, MINUTE } from '../time.ts';

/** What the model knows of one channel: its match and giveaway, the messages that it is waiting for, and how posts have gone. */
export class Channel {
  match;
  giveaway;
  /** If the channel always has a race: its `max`, and `nextAt` while the next race is to come. */
  standing;
  /** The notices and answers that should be posted here. */
  waiting = [];
  /** The items in each message that the bot has sent, by nonce. */
  sent = new Map();
  /** How the match stood when this step began, and after each move since. */
  positionsInStep = [];
  isClosed = false;
  /** After a 403 the bot leaves the channel alone until this time. */
  mutedUntil = 0;
  /** When the bot last failed here, for certain and at the latest. Games get their full time again from then. */
  failedAt = 0;
  mayHaveFailedAt = 0;
  /** No post has succeeded since the last failure. */
  isFailing = false;
  /** When a typed number was last told that the giveaway did not take it. */
  remindedAt = 0;

  constructor(name) {
    this.name = name;
  }

  canPost(now) {
    return !this.isClosed && this.mutedUntil <= now;
  }

  noteFailure(now, { isCertain = true } = {}) {
    if (isCertain) this.failedAt = now;
    this.mayHaveFailedAt = now;
    this.isFailing = true;
  }

  /** Expects a notice, which replaces any earlier one with its key. */
  notify(key, notice, now) {
    this.withdraw((item) => item.key === key);
    const item = { ...notice, key, channel: this.name, isNotice: true, givenUpAt: now + DAY };
    this.waiting.push(item);
    return item;
  }

  /** Expects an answer to a member, for two minutes or until one of its games is over. */
  queue(to, answer, now) {
    this.waiting.push({ ...answer, to, staleAt: now + 2 * MINUTE });
  }

  withdraw(matches) {
    for (const item of this.waiting) item.isWithdrawn ||= matches(item);
  }

  withdrawStaleAnswers(now) {
    const isOver = ({ isOver, isIdle }) => isOver || isIdle;
    this.withdraw(({ isNotice, staleAt, games = [] }) => !isNotice && (staleAt <= now || games.some(isOver)));
  }

  /** A bot that stops forgets its answers, and may post a notice again if it had not recorded the first post. */
  onBotStopped() {
    this.waiting = this.waiting.filter(({ isNotice }) => isNotice);
    for (const item of this.waiting.filter(({ isPosted }) => isPosted)) {
      Object.assign(item, { isPosted: false, isOptional: true, isRecorded: false });
    }
    this.sent.clear();
    Object.assign(this, { mutedUntil: 0, remindedAt: 0, isFailing: false });
  }

  endStep() {
    this.waiting = this.waiting.filter(({ isWithdrawn, isRecorded }) => !isWithdrawn && !isRecorded);
    this.positionsInStep = this.positionsInStep.slice(-1);
  }
}
