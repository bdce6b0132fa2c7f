import { countThatFit } from './merge.ts';
import type { Outgoing } from './outgoing.ts';

/** Little more than one message's worth, so that a flood holds nobody else up for long. */
const ANSWERS_PER_MEMBER = 40;
const ANSWERS_PER_CHANNEL = 500;
/** More than a message holds, so that no answer after these is on its way. */
const BEYOND_NEXT_MESSAGE = 100;
const ROOM_FOR_COUNT = 200;

/** What waits for one channel: notices first, then the other answers in order, then the postscript. */
export class Backlog {
  #notices: Outgoing[] = [];
  #answers: Outgoing[] = [];
  #postscript: Outgoing | undefined;
  /** Notices from a message that Discord rejected. Only alone can each learn whether it was the cause. */
  readonly #suspects = new WeakSet<Outgoing>();

  get size(): number {
    return this.#notices.length + this.#answers.length + (this.#postscript ? 1 : 0);
  }

  /** Returns whether an older answer gave way to it. */
  add(outgoing: Outgoing): boolean {
    if (outgoing.onDone) this.#notices.push(outgoing);
    else if (!this.#fold(outgoing)) return this.#addAnswer(outgoing);
    return false;
  }

  /** It restates how things stand, so it replaces any that is waiting. */
  setPostscript(postscript: Outgoing): void {
    this.#postscript = postscript;
  }

  /** Returns how many answers it dropped. */
  dropUnwanted(): number {
    const unwanted = this.#notices.filter((notice) => !notice.isWanted());
    const before = this.#answers.length;
    this.#notices = this.#notices.filter((notice) => !unwanted.includes(notice));
    this.#answers = this.#answers.filter((answer) => answer.isWanted());
    if (!this.#postscript?.isWanted()) this.#postscript = undefined;
    for (const notice of unwanted) notice.onDone?.('unwanted');
    return before - this.#answers.length;
  }

  /** The parts of the next message. They stay here until `remove`, so a message that failed can be built afresh. */
  next(): Outgoing[] {
    const [first] = this.#notices;
    if (first && this.#suspects.has(first)) return [first];
    if (countThatFit(this.#all) === this.size) return this.#all;
    this.#countMisses(this.#all.slice(countThatFit(this.#all, ROOM_FOR_COUNT)));
    return this.#all.slice(0, countThatFit(this.#all));
  }

  remove(parts: readonly Outgoing[]): void {
    const gone = new Set(parts);
    this.#notices = this.#notices.filter((notice) => !gone.has(notice));
    this.#answers = this.#answers.filter((answer) => !gone.has(answer));
    if (this.#postscript && gone.has(this.#postscript)) this.#postscript = undefined;
  }

  /** Discord will never take a message of these parts. */
  reject(parts: readonly Outgoing[]): void {
    const suspects = parts.length > 1 ? parts.filter(({ onDone }) => onDone) : [];
    const rejected = parts.filter((part) => !suspects.includes(part));
    for (const notice of suspects) this.#suspects.add(notice);
    this.remove(rejected);
    for (const part of rejected) part.onDone?.('rejected');
  }

  get #all(): Outgoing[] {
    return [...this.#notices, ...this.#answers, ...(this.#postscript ? [this.#postscript] : [])];
  }

  /** Puts one line in the place of the misses among these, if they are of the kind that can be counted. */
  #countMisses(parts: readonly Outgoing[]): void {
    const counted = parts.filter(({ misses }) => misses);
    const [first, last] = [counted[0], counted.at(-1)];
    if (!first || !last?.misses || first === last) return;
    const { viewOf } = last.misses;
    const count = counted.reduce((sum, { misses }) => sum + (misses?.count ?? 0), 0);
    this.#answers[this.#answers.indexOf(first)] = {
      view: viewOf(count),
      isWanted: last.isWanted,
      misses: { count, viewOf },
    };
    this.remove(counted);
  }

  #fold({ foldsInto }: Outgoing): boolean {
    if (!foldsInto) return false;
    const others = this.#answers.filter((answer) => !answer.foldsInto);
    if (!this.#postscript && others.length === this.#answers.length) return false;
    this.#answers = others;
    this.#postscript = foldsInto;
    return true;
  }

  /** Over a limit the oldest answer gives way, since a later one shows a newer range. */
  #addAnswer(answer: Outgoing): boolean {
    if (this.#answers.length >= ANSWERS_PER_CHANNEL) this.#countMisses(this.#answers.slice(BEYOND_NEXT_MESSAGE));
    const own = this.#answers.filter(({ view }) => view.to === answer.view.to);
    const isFlood = own.length >= ANSWERS_PER_MEMBER;
    const isOver = isFlood || this.#answers.length >= ANSWERS_PER_CHANNEL;
    if (isOver) this.remove((isFlood ? own : this.#answers).slice(0, 1));
    this.#answers.push(answer);
    return isOver;
  }
}
