import type { View } from '../../views/view.ts';

/** One thing to say in a channel. Several may share a message. */
export type Outgoing = OutgoingNotice | Answer | Roundup;

interface Part {
  /** Asked for when its message is put together. */
  view(): View;
  /** False once it would mislead, as a miss would after the end of its game. */
  isWanted(): boolean;
}

/** It goes first, is never dropped for room, and learns what became of it. */
export interface OutgoingNotice extends Part {
  readonly kind: 'notice';
  onDone(fate: Fate): void;
}

export type Fate = 'told' | 'rejected' | 'unwanted';

export interface Answer extends Part {
  readonly kind: 'answer';
  readonly userId: string;
  readonly crowd?: Crowd;
}

/** One line at the end of a message, in place of a crowd's answers. */
export interface Roundup extends Part {
  readonly kind: 'roundup';
  readonly crowd: Crowd;
  readonly count: number;
}

/** Answers of one sort, and the line that can stand for any number of them. */
export interface Crowd {
  readonly key: string;
  /** As soon as two of them wait together, or only those that do not fit a message. */
  readonly roundsUp: 'always' | 'overflow';
  view(count: number): View;
  isWanted(): boolean;
}

export const roundupOf = (crowd: Crowd, count = 0): Roundup => ({
  kind: 'roundup',
  crowd,
  count,
  view: () => crowd.view(count),
  isWanted: crowd.isWanted,
});
