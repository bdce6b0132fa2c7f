import type { View } from '../../views/view.ts';

/**
 * One thing to say in a channel. Several may share a message. A notice is posted before any answer, is never dropped to
 * make room, and is told through `onDone` what happened to it.
 */
export type Outgoing =
  (Part & { readonly kind: 'notice'; onDone(result: DeliveryResult): void }) | Answer | OverflowLine;

interface Part {
  /** This is called each time that a message is built, so it can show the latest state. */
  view(): View;
  /** Returns false once the part is out of date, such as the answer to a wrong guess after its game has ended. */
  isWanted(): boolean;
}

export type DeliveryResult = 'posted' | 'rejected' | 'unwanted';

export interface Answer extends Part {
  readonly kind: 'answer';
  readonly userId: string;
  readonly group?: AnswerGroup;
}

/** One line at the end of a message that replaces `count` answers of a group. */
export interface OverflowLine extends Part {
  readonly kind: 'overflow';
  readonly group: AnswerGroup;
  readonly count: number;
}

/** A kind of answer that can be replaced by an overflow line. `view` builds that line. */
export interface AnswerGroup {
  readonly key: string;
  /** `always` replaces answers as soon as two are waiting. `overflow` replaces only those that do not fit. */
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
