import { type APIComponentInMessageActionRow, ButtonStyle, ComponentType, MessageFlags } from 'discord.js';
import type { Member } from '../../fake-discord/member.ts';
import type { Message, User } from '../../fake-discord/world.ts';
import type { Post, Session } from '../session.ts';
import type { ChannelView, Control, PostView } from './protocol.ts';

export function channelView(session: Session, member: Member): ChannelView {
  const { users, channels, roles } = session.discord.world;
  const names = [
    ...[...users.values()].map(({ id, username }) => [id, `@${username}`]),
    ...[...channels.values()].map(({ id, name }) => [id, `#${name}`]),
    ...roles.map(({ id, name }) => [id, `@${name}`]),
  ];
  const posts = session.seenBy(member).map((post) => postView(post, member.user));
  return { now: session.now(), names: Object.fromEntries(names), posts };
}

function postView({ message, author, at, interaction, isEdited = false }: Post, viewer: User): PostView {
  const { id, content = '', embeds = [], components = [], files = [], flags = 0 } = message;
  return {
    id,
    author: author.username,
    isBot: Boolean(author.bot),
    at,
    used: interaction?.command ? { member: interaction.user.username, command: interaction.command } : undefined,
    content,
    embeds,
    rows: components.map((row) => row.components.flatMap(controlView)),
    files: files.map(({ name, bytes }) => ({ name, base64: bytes.toString('base64') })),
    isPrivate: Boolean(message.onlyFor),
    isEdited,
    isSilent: (flags & MessageFlags.SuppressNotifications) !== 0,
    isPing: pings(message, viewer),
  };
}

function pings({ content = '', allowed_mentions: allowed }: Message, { id }: User): boolean {
  const isAllowed = !allowed || allowed.parse?.includes('users') || allowed.users?.includes(id);
  return Boolean(isAllowed) && content.includes(`<@${id}>`);
}

function controlView(component: APIComponentInMessageActionRow): Control[] {
  if (!('custom_id' in component)) return [];
  const customId = component.custom_id;
  if (component.type === ComponentType.Button) {
    const label = [component.emoji?.name, component.label].filter(Boolean).join(' ');
    return [{ customId, kind: 'button', label, style: ButtonStyle[component.style].toLowerCase() }];
  }
  if (component.type !== ComponentType.StringSelect) return [];
  return [{ customId, kind: 'menu', label: component.placeholder ?? '', options: component.options }];
}
