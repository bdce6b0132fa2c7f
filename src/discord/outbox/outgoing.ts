import type { View } from '../views/view.ts';

/** One thing to say in a channel. Several may share a message. */
export interface Outgoing {
  /** Read when its message is put together. */
  readonly view: View;
  /** False once it would mislead, as a miss would after the end of its game. */
  isWanted(): boolean;
  /** Only a notice has this. It goes first, is never dropped for room, and learns what became of it. */
  readonly onDone?: (fate: Fate) => void;
  /** What stands in for it and its like, where several of them wait together. */
  readonly foldsInto?: Outgoing;
  /** How many misses it stands for, and the line that counts any number of them, where they do not fit a message. */
  readonly misses?: { readonly count: number; viewOf(count: number): View };
}

export type Fate = 'told' | 'rejected' | 'unwanted';
