import { MessageFlags } from 'discord.js';
import { type ComponentRows, contentOf, MESSAGE_LENGTH, rowsOf } from '../views/render.ts';
import type { View } from '../views/view.ts';
import type { Outgoing } from './outgoing.ts';

export interface MessageBody {
  readonly content: string;
  readonly components: ComponentRows;
  readonly flags: number | undefined;
  readonly allowed_mentions: { readonly parse: []; readonly users?: string[] };
}

const briefOf = (view: View): string => contentOf({ ...view, content: view.brief ?? view.content });

/** How many of the parts, from the first on, go into one message. The views of the rest are not read. */
export function countThatFit(parts: readonly Outgoing[], reserved = 0): number {
  let length = reserved - 1;
  const tooMany = parts.findIndex((part) => {
    length += briefOf(part.view()).length + 1;
    return length > MESSAGE_LENGTH;
  });
  return tooMany === -1 ? parts.length : Math.max(1, tooMany);
}

export function merge(views: readonly View[]): MessageBody {
  const isShared = new Set(views.map(({ to }) => to)).size > 1;
  const full = views.map(contentOf).join('\n');
  const buttons = views
    .flatMap((view) => view.buttons ?? [])
    .map((button) => (button.isPersonal && isShared ? { ...button, args: [] } : button));
  const distinct = [...new Map(buttons.map((button) => [button.name, button])).values()];
  const users = [...new Set(views.flatMap(({ pings }) => pings ?? []))];
  return {
    content: full.length <= MESSAGE_LENGTH ? full : views.map(briefOf).join('\n'),
    components: rowsOf({ buttons: distinct, menu: views.length === 1 ? views[0]?.menu : undefined }),
    flags: views.every(({ isSilent }) => isSilent) ? MessageFlags.SuppressNotifications : undefined,
    allowed_mentions: users.length > 0 ? { parse: [], users } : { parse: [] },
  };
}
