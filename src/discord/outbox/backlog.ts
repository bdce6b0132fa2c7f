import { countThatFit } from './merge.ts';
import { type Answer, type DeliveryResult, type Outgoing, type OverflowLine, overflowLineOf } from './outgoing.ts';

/** This is a little more than one message holds, so one member's flood does not delay the others for long. */
const ANSWERS_PER_MEMBER = 40;
/** Above this limit, each new answer evicts an answer whose member has a newer one waiting. */
const ANSWERS_PER_CHANNEL = 500;
/** This is more than two messages hold, so a grouped answer beyond it goes straight into its overflow line. */
const BEYOND_NEXT_MESSAGE = 100;
const ROOM_FOR_OVERFLOW_LINES = 200;

/** Holds what is waiting to be posted in one channel: notices first, then answers in order, then overflow lines. */
export class Backlog {
  readonly #notices = new Set<Outgoing & { kind: 'notice' }>();
  readonly #answers = new Set<Answer>();
  readonly #byMember = new Map<string, Answer[]>();
  /** The answers whose member has a newer one waiting. */
  readonly #superseded = new Set<Answer>();
  /** The key is that of the answer group. */
  readonly #overflowLines = new Map<string, OverflowLine>();
  /** These notices shared a message that Discord rejected. Each is retried alone, to find which was the cause. */
  readonly #toRetryAlone = new WeakSet<Outgoing>();

  get size(): number {
    return this.#notices.size + this.#answers.size + this.#overflowLines.size;
  }

  /** Returns whether a flood limit evicted an older answer to make room. */
  add(outgoing: Outgoing): boolean {
    if (outgoing.kind === 'answer') return this.#addAnswer(outgoing);
    if (outgoing.kind === 'notice') this.#notices.add(outgoing);
    else this.#overflowLines.set(outgoing.group.key, outgoing);
    return false;
  }

  /** Returns how many answers it dropped. */
  dropUnwanted(): number {
    const unwanted = this.#all.filter((part) => !part.isWanted());
    this.finish(unwanted, 'unwanted');
    return unwanted.filter(({ kind }) => kind === 'answer').length;
  }

  dropAnswers(): void {
    this.finish([...this.#answers, ...this.#overflowLines.values()], 'unwanted');
  }

  /** Returns the parts of the next message. They stay here until `finish`, so a failed message can be rebuilt. */
  next(): Outgoing[] {
    const [first] = this.#notices;
    if (first && this.#toRetryAlone.has(first)) return [first];
    if (countThatFit(this.#all) === this.size) return this.#all;
    this.#collapse(this.#all.slice(countThatFit(this.#all, ROOM_FOR_OVERFLOW_LINES)));
    return this.#all.slice(0, countThatFit(this.#all));
  }

  finish(parts: readonly Outgoing[], result: DeliveryResult): void {
    for (const part of parts) {
      if (part.kind === 'answer') this.#remove(part);
      else if (part.kind === 'overflow') this.#finishOverflowLine(part);
      else if (this.#notices.delete(part)) part.onDone(result);
    }
  }

  /** Drops the parts of a message that Discord rejected, except for notices that have not yet been tried alone. */
  reject(parts: readonly Outgoing[]): void {
    const retried = parts.length > 1 ? parts.filter(({ kind }) => kind === 'notice') : [];
    for (const notice of retried) this.#toRetryAlone.add(notice);
    this.finish(
      parts.filter((part) => !retried.some((notice) => notice === part)),
      'rejected',
    );
  }

  get #all(): Outgoing[] {
    return [...this.#notices, ...this.#answers, ...this.#overflowLines.values()];
  }

  /** Moves grouped answers into overflow lines. A group's only answer stays, unless the group already has a line. */
  #collapse(parts: readonly Outgoing[]): void {
    const answers = parts.filter((part) => part.kind === 'answer');
    for (const key of new Set(answers.flatMap(({ group }) => group?.key ?? []))) {
      const inGroup = answers.filter(({ group }) => group?.key === key);
      if (inGroup.length > 1 || this.#overflowLines.has(key)) for (const answer of inGroup) this.#evict(answer);
    }
  }

  /** Removes an answer. If it belongs to a group, the group's overflow line counts it. */
  #evict(answer: Answer): void {
    const { group } = answer;
    this.#remove(answer);
    if (group)
      this.#overflowLines.set(group.key, overflowLineOf(group, (this.#overflowLines.get(group.key)?.count ?? 0) + 1));
  }

  /** If the line counted more answers while it was being posted, it stays with a count of only those. */
  #finishOverflowLine(sent: OverflowLine): void {
    const { key } = sent.group;
    const latest = this.#overflowLines.get(key);
    if (latest === sent) this.#overflowLines.delete(key);
    else if (latest) this.#overflowLines.set(key, overflowLineOf(latest.group, latest.count - sent.count));
  }

  /** When a limit is exceeded, the oldest answer is evicted, because later answers show a more recent range. */
  #addAnswer(answer: Answer): boolean {
    const { group, userId } = answer;
    const own = this.#byMember.get(userId) ?? [];
    const newest = own.at(-1);
    this.#answers.add(answer);
    this.#byMember.set(userId, [...own, answer]);
    if (group?.collapses === 'always')
      this.#collapse([...this.#answers].filter((other) => other.group?.key === group.key));
    else if (group && this.#answers.size > BEYOND_NEXT_MESSAGE) this.#evict(answer);
    if (!this.#answers.has(answer)) return false;

    if (newest && this.#answers.has(newest)) this.#superseded.add(newest);
    const isFlood = own.length >= ANSWERS_PER_MEMBER;
    const [oldest] = isFlood ? own : this.#superseded;
    if (!oldest || !(isFlood || this.#answers.size > ANSWERS_PER_CHANNEL)) return false;
    this.#evict(oldest);
    return true;
  }

  #remove(answer: Answer): void {
    const others = this.#byMember.get(answer.userId)?.filter((other) => other !== answer) ?? [];
    if (others.length > 0) this.#byMember.set(answer.userId, others);
    else this.#byMember.delete(answer.userId);
    this.#answers.delete(answer);
    this.#superseded.delete(answer);
  }
}
