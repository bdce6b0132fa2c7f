import '@skyra/discord-components-core/discord-command.js';
import '@skyra/discord-components-core/discord-embed.js';
import '@skyra/discord-components-core/discord-embed-description.js';
import '@skyra/discord-components-core/discord-embed-footer.js';
import '@skyra/discord-components-core/discord-message.js';
import type { Control, Embed, PostView } from '../protocol.ts';
import { element } from './dom.ts';
import { drawMarkdown, type PageContext } from './markdown.ts';
import { onPick } from './menu.ts';
import { clockText } from './times.ts';

const COLOURS: Readonly<Record<string, string>> = {
  alice: '#c2457f',
  bob: '#248046',
  carol: '#b36b00',
  dave: '#0f7b8f',
};

/** Draws an avatar locally, because the component library would fetch its default avatars from Discord. */
function avatarOf(name: string): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
    <rect width="40" height="40" fill="${COLOURS[name] ?? '#5865f2'}"/>
    <text x="20" y="27" text-anchor="middle" font-family="sans-serif" font-size="20" fill="white">${name[0]?.toUpperCase()}</text>
  </svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function drawPost(post: PostView, page: PageContext): HTMLElement {
  const { id, author, used, content } = post;
  const message = element('discord-message', {
    id,
    author,
    avatar: avatarOf(author),
    bot: post.isBot,
    timestamp: `${clockText(post.at)}${post.isSilent ? ' 🔕' : ''}`,
    className: post.isPrivate ? 'private' : '',
    highlight: post.isPing,
  });
  if (used) {
    const { member, command } = used;
    message.append(element('discord-command', { slot: 'reply', author: member, avatar: avatarOf(member), command }));
  }
  if (content) message.append(...drawMarkdown(content, page));
  message.append(...post.embeds.map((embed) => drawEmbed(embed, page)));
  if (post.isEdited) message.append(element('div', { slot: 'embeds', className: 'subtext' }, '(edited)'));
  for (const { name, base64 } of post.files) {
    const href = `data:application/octet-stream;base64,${base64}`;
    message.append(drawRow([element('a', { className: 'file', href, download: name }, `📎 ${name}`)]));
  }
  message.append(...post.rows.map((row) => drawRow(row.map((control) => drawControl(control, id, page)))));
  if (post.isPrivate) message.append(drawPrivateNote(id, page));
  return message;
}

/** Replaces the component library's note, whose Dismiss link cannot be reached with the keyboard. */
function drawPrivateNote(messageId: string, page: PageContext): HTMLElement {
  const onclick = (): void => page.act({ kind: 'dismiss', messageId });
  const dismiss = element('button', { className: 'link', onclick }, 'Dismiss message');
  return element('div', { slot: 'components', className: 'subtext' }, 'Only you can see this • ', dismiss);
}

const drawRow = (children: HTMLElement[]): HTMLElement =>
  element('div', { slot: 'components', className: 'row' }, ...children);

function drawEmbed({ title, description, color = 0x4e5058, footer }: Embed, page: PageContext): HTMLElement {
  const text = [title && `**${title}**`, description].filter(Boolean).join('\n');
  return element(
    'discord-embed',
    { slot: 'embeds', color: `#${color.toString(16).padStart(6, '0')}` },
    element('discord-embed-description', { slot: 'description' }, ...drawMarkdown(text, page)),
    ...(footer ? [element('discord-embed-footer', { slot: 'footer' }, footer.text)] : []),
  );
}

/** Uses native buttons and menus, because they work with both touch and the keyboard. */
function drawControl(control: Control, messageId: string, page: PageContext): HTMLElement {
  const { customId, label } = control;
  const use = (value?: string): void => page.act({ kind: 'use', messageId, customId, value });
  if (control.kind === 'button') {
    return element('button', { name: customId, className: control.style, onclick: () => use() }, label);
  }
  const menu = element(
    'select',
    { name: customId, ariaLabel: label },
    element('option', { value: '', hidden: true }, label),
    ...control.options.map((option) => new Option(option.label, option.value, option.default, option.default)),
  );
  onPick(menu, use);
  return menu;
}
