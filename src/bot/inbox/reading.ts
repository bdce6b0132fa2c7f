// Turns a message into what a member typed for the game: a number, one of a few words, or chat.

import { type Client, MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { type Typed, WORDS } from '../../actions/typed-message.ts';
import { bareText, hasNumber, parseNumber } from '../../game/parse.ts';
import type { Text } from '../../text/index.ts';

const MENTION = /<@[!&]?(\d+)>[,:]?/g;
const LEADING_MENTION = /^[^\p{L}\p{N}<]*<@[!&]?(\d+)>/u;
const CHAT: Typed = { kind: 'chat' };

export interface Words {
  /** The message without its mentions of the bot. */
  readonly content: string;
  /** Where it mentions the bot. Without the Message Content intent, a message that mentions its role is unreadable. */
  readonly mention?: 'first' | 'later' | 'unreadable';
}

export function wordsOf(
  { content, mention_roles: roleIds, guild_id: guildId = '' }: RawMessage,
  client: Client,
): Words {
  // Discord offers the bot's own role under the same name, and people pick either.
  const isBot = (id: string): boolean =>
    id === client.user?.id || id === client.guilds.cache.get(guildId)?.members.me?.roles.botRole?.id;
  if (content === '') return { content, mention: roleIds?.some(isBot) ? 'unreadable' : undefined };
  if (!content.includes('<@')) return { content };
  const rest = content.replace(MENTION, (mention, id) => (isBot(id) ? ' ' : mention));
  if (rest === content) return { content };
  return { content: rest, mention: isBot(LEADING_MENTION.exec(content)?.[1] ?? '') ? 'first' : 'later' };
}

/** `rivalId` is the author's rival in a duel in this channel. */
export function read(
  message: RawMessage,
  { content, mention }: Words,
  { botId, rivalId }: { readonly botId: string | undefined; readonly rivalId: string | undefined },
  text: Text,
): Typed {
  const repliesTo = (userId: string | undefined): boolean => repliedToIn(message).some((id) => id === userId);
  const parsed = parseNumber(content);
  const isToAnother =
    message.type === MessageType.Reply && !mention && !repliesTo(botId) && !repliesTo(message.author.id);
  if (isToAnother) return repliesTo(rivalId) ? parsed : CHAT;
  if (parsed.kind !== 'chat') return parsed;
  if ((mention === 'first' || repliesTo(botId)) && hasNumber(content)) return { kind: 'number-in-words' };
  const word = bareText(content).normalize('NFKC').toLowerCase();
  return { kind: WORDS.find((kind) => text.words[kind].includes(word)) ?? 'chat' };
}

/** The ids of those whom a message may be replying to. If Discord omits the original, the mentions name its author. */
function repliedToIn({ type, referenced_message: original, mentions }: RawMessage): string[] {
  if (type !== MessageType.Reply) return [];
  return original ? [original.author.id] : mentions.map(({ id }) => id);
}
