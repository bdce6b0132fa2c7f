import { isDeepStrictEqual } from 'node:util';
import { MessageFlags } from 'discord.js';
import { customId } from '../../views/custom-id.ts';
import { BUTTONS_IN_A_MESSAGE, type ComponentRows, contentOf, MESSAGE_LENGTH, rowsOf } from '../../views/render.ts';
import type { Button, View } from '../../views/view.ts';
import type { Outgoing } from './outgoing.ts';

export interface MessageBody {
  readonly content: string;
  readonly components: ComponentRows;
  readonly flags: number | undefined;
  readonly allowed_mentions: { readonly parse: []; readonly users?: string[] };
}

const briefOf = (view: View): string => contentOf({ ...view, content: view.brief?.() ?? view.content });

/** In a merged message, solo rounds share one set of buttons, whose custom ids leave out the round. */
const sharedIdOf = ({ name, args, isPersonal }: Button): string => customId(name, isPersonal ? [] : args);

/** Two buttons cannot share a message if they have one label but different actions, or two labels but one id. */
function clash(a: Button, b: Button): boolean {
  const isSameAction = sharedIdOf(a) === sharedIdOf(b);
  return a.label === b.label ? !isSameAction : isSameAction || customId(a.name, a.args) === customId(b.name, b.args);
}

/** Counts the leading parts that fit in one message. It stops building views at the first part that does not fit. */
export function countThatFit(parts: readonly Outgoing[], reserved = 0): number {
  let length = reserved - 1;
  const byLabel = new Map<string, Button>();
  const tooMany = parts.findIndex((part) => {
    const view = part.view();
    const buttons = view.buttons ?? [];
    const isClashing = buttons.some((button) => [...byLabel.values()].some((earlier) => clash(earlier, button)));
    for (const button of buttons) byLabel.set(button.label, button);
    length += briefOf(view).length + 1;
    return length > MESSAGE_LENGTH || isClashing || byLabel.size > BUTTONS_IN_A_MESSAGE;
  });
  return tooMany === -1 ? parts.length : Math.max(1, tooMany);
}

export function merge(views: readonly View[]): MessageBody {
  const isShared = new Set(views.map(({ to }) => to)).size > 1;
  const full = views.map(contentOf).join('\n');
  const buttons = views.flatMap((view) => view.buttons ?? []);
  const byLabel = new Map(buttons.map((button) => [button.label, button]));
  const distinct = [...byLabel.values()].map((button) => {
    const isOfTwoRounds = buttons.some(
      ({ label, args }) => label === button.label && !isDeepStrictEqual(args, button.args),
    );
    return button.isPersonal && (isShared || isOfTwoRounds) ? { ...button, args: [] } : button;
  });
  const users = [...new Set(views.flatMap(({ pings }) => pings ?? []))];
  return {
    content: full.length <= MESSAGE_LENGTH ? full : views.map(briefOf).join('\n'),
    components: rowsOf({ buttons: distinct, menu: views.length === 1 ? views[0]?.menu : undefined }),
    flags: views.every(({ isSilent }) => isSilent) ? MessageFlags.SuppressNotifications : undefined,
    allowed_mentions: users.length > 0 ? { parse: [], users } : { parse: [] },
  };
}
