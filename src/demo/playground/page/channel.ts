import type { ChannelView } from '../protocol.ts';
import { byId } from './dom.ts';
import { passFocus } from './focus.ts';
import type { PageContext } from './markdown.ts';
import { drawPost } from './post.ts';
import { dateAndClockText, updateTimes } from './times.ts';

const list = byId('messages', HTMLDivElement);
let drawn = new Map<string, HTMLElement>();

/** Only what has changed is drawn again, so an open menu or a selection survives. */
export async function drawChannel({ posts, now }: ChannelView, page: PageContext): Promise<void> {
  const focused = document.activeElement;
  drawn = new Map(
    posts.map((post) => {
      const key = JSON.stringify(post);
      return [key, drawn.get(key) ?? drawPost(post, page)];
    }),
  );
  const wanted = new Set<Element>(drawn.values());
  for (const child of [...list.children]) if (!wanted.has(child)) child.remove();
  for (const [index, post] of [...wanted].entries()) {
    if (list.children[index] !== post) list.insertBefore(post, list.children[index] ?? null);
  }
  byId('clock', HTMLTimeElement).textContent = dateAndClockText(now);
  updateTimes(now);
  if (focused && !focused.isConnected) await passFocus(focused);
}

export function scrollToNewest(): void {
  list.parentElement?.scrollTo(0, 0);
}

/** A channel opens with help, which is taller than a phone's screen and is read from its first line. */
export function scrollToTopOfNewest(): void {
  list.lastElementChild?.scrollIntoView({ block: 'start' });
}

export function scrollToPost(id: string): void {
  document.getElementById(id)?.scrollIntoView({ block: 'nearest' });
}
