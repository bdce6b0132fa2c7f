import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  ButtonStyle,
  ComponentType,
  userMention,
} from 'discord.js';
import { customId } from './custom-id.ts';
import { lines } from './parts.ts';
import type { Button, Card, View } from './view.ts';

export const MESSAGE_LENGTH = 2000;
export const EMBED_LENGTH = 4096;

const BLURPLE = 0x5865f2;
const BUTTONS_IN_A_ROW = 5;
export const BUTTONS_IN_A_MESSAGE = 2 * BUTTONS_IN_A_ROW;
const STYLES = { main: ButtonStyle.Primary, plain: ButtonStyle.Secondary, danger: ButtonStyle.Danger } as const;

export type ComponentRows = APIActionRowComponent<APIComponentInMessageActionRow>[];

/** A view as plain lines, which need no Embed Links and can be merged. */
export function contentOf({ to, content, card }: View): string {
  const body = lines(
    content,
    card && `**${card.title}**`,
    card?.body || undefined,
    card?.footer && `-# ${card.footer}`,
  );
  return to ? `${userMention(to)} ${body}`.trimEnd() : body;
}

export const embedOf = ({ title, body, footer }: Card): APIEmbed => ({
  color: BLURPLE,
  title,
  description: body || undefined,
  footer: footer ? { text: footer } : undefined,
});

export function rowsOf({ buttons = [], menu }: Pick<View, 'buttons' | 'menu'>): ComponentRows {
  const all = buttons.map(componentOf);
  return [all.slice(0, BUTTONS_IN_A_ROW), all.slice(BUTTONS_IN_A_ROW), menu ? [menu] : []]
    .filter((components) => components.length > 0)
    .map((components) => ({ type: ComponentType.ActionRow, components }));
}

const componentOf = ({ name, args, label, style }: Button): APIComponentInMessageActionRow => ({
  type: ComponentType.Button,
  custom_id: customId(name, args),
  label,
  style: STYLES[style],
});

/** A private list, in an embed only if it is too long for plain content. A mention in an embed can show as a raw id. */
export function noteOrCard(card: Card): View {
  const content = contentOf({ card });
  return content.length <= MESSAGE_LENGTH ? { content, isPrivate: true } : { card, isPrivate: true };
}
