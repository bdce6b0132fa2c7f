import { type ComponentRows, contentOf, rowsOf } from '../views/render.ts';
import type { View } from '../views/view.ts';

const MESSAGE_LENGTH = 2000;
/** Little more than one message's worth, so that a flood holds nobody else up for long. */
const ANSWERS_PER_MEMBER = 40;
const ANSWERS_PER_CHANNEL = 500;

export interface MergedMessage {
  readonly content: string;
  readonly components: ComponentRows;
  readonly members: ReadonlySet<string | undefined>;
}

const briefOf = (view: View): string => contentOf({ ...view, illustration: undefined });

/** The answers waiting for one channel, in order. */
export class Backlog {
  #views: View[] = [];

  get size(): number {
    return this.#views.length;
  }

  /** Over a limit the oldest answer gives way, since a later one shows a newer range. Returns whether one did. */
  add(view: View): boolean {
    if (view.isPostscript) this.#views = this.#views.filter(({ isPostscript }) => !isPostscript);
    const views = this.#views;
    const own = views.filter(({ to }) => to === view.to);
    const isFlood = own.length >= ANSWERS_PER_MEMBER;
    const isOver = isFlood || views.length >= ANSWERS_PER_CHANNEL;
    if (isOver) views.splice(isFlood ? views.findIndex(({ to }) => to === view.to) : 0, 1);
    views.push(view);
    return isOver;
  }

  /** Merges the oldest answers, as many as fit, into one message. */
  take(): MergedMessage {
    let length = -1;
    const tooMany = this.#views.findIndex((view) => {
      length += briefOf(view).length + 1;
      return length > MESSAGE_LENGTH;
    });
    const views = this.#views.splice(0, tooMany === -1 ? this.size : Math.max(1, tooMany));
    const members = new Set(views.map(({ to }) => to));
    const full = views.map(contentOf).join('\n');
    const buttons = views
      .flatMap((view) => view.buttons ?? [])
      .map((button) => (button.isPersonal && members.size > 1 ? { ...button, args: [] } : button));
    return {
      content: full.length <= MESSAGE_LENGTH ? full : views.map(briefOf).join('\n'),
      components: rowsOf({ buttons: [...new Map(buttons.map((button) => [button.name, button])).values()] }),
      members,
    };
  }
}
