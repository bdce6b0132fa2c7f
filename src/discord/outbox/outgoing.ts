import type { View } from '../../views/view.ts';

/** One thing to say in a channel. Several may share a message. */
export type Outgoing = OutgoingNotice | Answer | OverflowLine;

interface Part {
  /** Asked for when its message is put together. */
  view(): View;
  /** False once it would mislead, as a miss would after the end of its game. */
  isWanted(): boolean;
}

/** It goes first, is never dropped for room, and learns what became of it. */
export interface OutgoingNotice extends Part {
  readonly kind: 'notice';
  onDone(result: DeliveryResult): void;
}

export type DeliveryResult = 'posted' | 'rejected' | 'unwanted';

export interface Answer extends Part {
  readonly kind: 'answer';
  readonly userId: string;
  readonly group?: AnswerGroup;
}

/** One line at the end of a message, in place of a crowd's answers. */
export interface OverflowLine extends Part {
  readonly kind: 'overflow';
  readonly group: AnswerGroup;
  readonly count: number;
}

/** Answers of one sort, and the line that can stand for any number of them. */
export interface AnswerGroup {
  readonly key: string;
  /** As soon as two of them wait together, or only those that do not fit a message. */
  readonly collapses: 'always' | 'overflow';
  view(count: number): View;
  isWanted(): boolean;
}

export const overflowLineOf = (group: AnswerGroup, count = 0): OverflowLine => ({
  kind: 'overflow',
  group,
  count,
  view: () => group.view(count),
  isWanted: group.isWanted,
});
