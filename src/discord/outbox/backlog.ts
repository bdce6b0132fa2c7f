import { countThatFit } from './merge.ts';
import type { Answer, Fate, Outgoing, OutgoingNotice, Roundup } from './outgoing.ts';
import { roundupOf } from './outgoing.ts';

/** Little more than one message's worth, so that a flood holds nobody else up for long. */
const ANSWERS_PER_MEMBER = 40;
const ANSWERS_PER_CHANNEL = 500;
/** More than a message holds, so that no answer after these is on its way. */
const BEYOND_NEXT_MESSAGE = 100;
const ROOM_FOR_ROUNDUPS = 200;

/** What waits for one channel: notices first, then answers in order, then roundups. */
export class Backlog {
  readonly #notices = new Set<OutgoingNotice>();
  readonly #answers = new Set<Answer>();
  /** By their crowd's key. */
  readonly #roundups = new Map<string, Roundup>();
  /** Notices from a message that Discord rejected. Only alone can each learn whether it was the cause. */
  readonly #suspects = new WeakSet<Outgoing>();

  get size(): number {
    return this.#notices.size + this.#answers.size + this.#roundups.size;
  }

  /** Returns whether an older answer gave way to it. */
  add(outgoing: Outgoing): boolean {
    if (outgoing.kind === 'answer') return this.#addAnswer(outgoing);
    if (outgoing.kind === 'notice') this.#notices.add(outgoing);
    else this.#roundups.set(outgoing.crowd.key, outgoing);
    return false;
  }

  /** Returns how many answers it dropped. */
  dropUnwanted(): number {
    const unwanted = this.#all.filter((part) => !part.isWanted());
    this.finish(unwanted, 'unwanted');
    return unwanted.filter(({ kind }) => kind === 'answer').length;
  }

  /** The parts of the next message. They stay here until `finish`, so a message that failed can be built afresh. */
  next(): Outgoing[] {
    const [first] = this.#notices;
    if (first && this.#suspects.has(first)) return [first];
    if (countThatFit(this.#all) === this.size) return this.#all;
    this.#roundUp(this.#all.slice(countThatFit(this.#all, ROOM_FOR_ROUNDUPS)));
    return this.#all.slice(0, countThatFit(this.#all));
  }

  finish(parts: readonly Outgoing[], fate: Fate): void {
    for (const part of parts) {
      if (part.kind === 'answer') this.#answers.delete(part);
      else if (part.kind === 'notice' && this.#notices.delete(part)) part.onDone(fate);
      else if (part.kind === 'roundup' && this.#roundups.get(part.crowd.key) === part)
        this.#roundups.delete(part.crowd.key);
    }
  }

  /** Discord will never take a message of these parts. */
  reject(parts: readonly Outgoing[]): void {
    const suspects = parts.length > 1 ? parts.filter(({ kind }) => kind === 'notice') : [];
    for (const notice of suspects) this.#suspects.add(notice);
    this.finish(
      parts.filter((part) => !suspects.some((suspect) => suspect === part)),
      'rejected',
    );
  }

  get #all(): Outgoing[] {
    return [...this.#notices, ...this.#answers, ...this.#roundups.values()];
  }

  /** Puts a roundup in the place of each crowd among these. An answer that is alone keeps its own line. */
  #roundUp(parts: readonly Outgoing[]): void {
    const answers = parts.filter((part) => part.kind === 'answer');
    for (const [key, crowd] of new Map(answers.flatMap(({ crowd }) => (crowd ? [[crowd.key, crowd]] : [])))) {
      const members = answers.filter((answer) => answer.crowd?.key === key);
      const earlier = this.#roundups.get(key);
      if (members.length === 1 && !earlier) continue;
      for (const answer of members) this.#answers.delete(answer);
      this.#roundups.set(key, roundupOf(crowd, members.length + (earlier?.count ?? 0)));
    }
  }

  /** Over a limit the oldest answer gives way, since a later one shows a newer range. */
  #addAnswer(answer: Answer): boolean {
    this.#answers.add(answer);
    const { crowd, userId } = answer;
    if (crowd?.roundsUp === 'always')
      this.#roundUp([...this.#answers].filter((other) => other.crowd?.key === crowd.key));
    if (this.#answers.size > ANSWERS_PER_CHANNEL) this.#roundUp([...this.#answers].slice(BEYOND_NEXT_MESSAGE));
    const own = [...this.#answers].filter((other) => other.userId === userId);
    const isFlood = own.length > ANSWERS_PER_MEMBER;
    const [oldest] = isFlood ? own : this.#answers;
    return (
      (isFlood || this.#answers.size > ANSWERS_PER_CHANNEL) && oldest !== undefined && this.#answers.delete(oldest)
    );
  }
}
