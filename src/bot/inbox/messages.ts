import { type Client, MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { listensTo, peekPointerToButton } from '../../actions/peek.ts';
import { handleTypedMessage, isNumberLike, type Typed, WORDS } from '../../actions/typed-message.ts';
import { bareText, parseNumber } from '../../game/parse.ts';
import type { Outcome } from '../../steps/outcomes.ts';
import type { Actor } from '../../steps/scope.ts';
import type { Text } from '../../text/index.ts';
import { pointerToHelp } from '../../views/help.ts';
import { viewOf } from '../../views/outcome.ts';
import type { Audience } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import { type Context, channelAudience, parentOf } from '../context.ts';
import { sendAnswer } from './answers.ts';

const LEADING_MENTION = /^([^\p{L}\p{N}<]*)<@[!&]?(\d+)>[,:]?/u;

/** A message that may matter to a game. */
export interface PlayerMessage {
  readonly actor: Actor;
  readonly audience: Audience;
  readonly typed: Typed | { readonly kind: 'help' };
  /** This is set if the answer is known from memory, so that a crowd typing at a giveaway never reaches the store. */
  readonly outcome?: Outcome;
}

/** Picks out the messages that matter to a game. It runs on every message in every server, so it must stay cheap. */
export function listen(message: RawMessage, context: Context, isActing: boolean): PlayerMessage | undefined {
  const { deps, outbox, client } = context;
  const { guild_id: guildId, channel_id: channelId, author } = message;
  if (author.id === client.user?.id) outbox.onOwnMessage(channelId, message.content);
  if (!guildId || author.bot || author.system || message.webhook_id) return undefined;
  if (message.type !== MessageType.Default && message.type !== MessageType.Reply) return undefined;
  // If the author has a command in progress, it may be starting the round that this message guesses in.
  const attention = isActing ? 'all' : listensTo(deps, guildId, channelId, author.id);
  const afterMention = withoutBotMention(message, client);
  const giveawayReminder =
    attention === 'none' ? peekPointerToButton(deps, { guildId, channelId }, author.id) : undefined;
  if (attention === 'none' && afterMention === undefined && !giveawayReminder) return undefined;

  const audience = channelAudience(context, { guildId, channelId }, author.id);
  const typed = read(message, afterMention, client, audience.text);
  const matters =
    typed.kind === 'help' ||
    attention === 'all' ||
    (giveawayReminder && typed.kind === 'number') ||
    (attention === 'moves' && (typed.kind === 'quit' || isNumberLike(typed)));
  if (!matters) return undefined;
  // A guess that cannot be answered is not judged. Noting the outage gives its game more time.
  if (!outbox.canPost(channelId)) {
    if (typed.kind === 'number' && !giveawayReminder) outbox.noteFailure({ guildId, channelId });
    return undefined;
  }
  const name = message.member?.nick ?? author.global_name ?? author.username;
  return {
    actor: { guildId, channelId, parentId: parentOf(context, channelId), userId: author.id, name, eventId: message.id },
    audience,
    typed,
    outcome: giveawayReminder,
  };
}

/** Returns the rest of a message that starts with a mention of the bot, and undefined for any other message. */
function withoutBotMention({ content, guild_id: guildId = '' }: RawMessage, client: Client): string | undefined {
  const [opening, before, id] = (content.includes('<@') && LEADING_MENTION.exec(content)) || [];
  if (opening === undefined) return undefined;
  // Discord offers the bot's own role under the same name, and people pick either.
  const isBot = id === client.user?.id || id === client.guilds.cache.get(guildId)?.members.me?.roles.botRole?.id;
  return isBot ? before + content.slice(opening.length) : undefined;
}

function read(
  message: RawMessage,
  afterMention: string | undefined,
  client: Client,
  text: Text,
): PlayerMessage['typed'] {
  if (message.type === MessageType.Reply && !isReplyToGame(message, client.user?.id)) return { kind: 'chat' };
  const content = afterMention ?? message.content;
  const parsed = parseNumber(content);
  if (parsed.kind !== 'chat') return parsed;
  const word = bareText(content).normalize('NFKC').toLowerCase();
  if (afterMention !== undefined && (word === '' || text.words.help.includes(word))) return { kind: 'help' };
  return { kind: WORDS.find((kind) => text.words[kind].includes(word)) ?? 'chat' };
}

/**
 * Whether a reply is to the bot or to its own author. If Discord omits the original, the reply's mentions name its
 * author.
 */
function isReplyToGame({ referenced_message: target, mentions, author }: RawMessage, botId?: string): boolean {
  const authorIds = target ? [target.author.id] : mentions.map(({ id }) => id);
  return authorIds.some((id) => id === botId || id === author.id);
}

export async function answerMessage(
  message: PlayerMessage,
  context: Context,
  noticeSender: NoticeSender,
): Promise<void> {
  const { actor, audience, typed } = message;
  if (typed.kind === 'help') return sendAnswer(context, actor, pointerToHelp(audience));
  const outcome = message.outcome ?? (await handleTypedMessage(context.deps, actor, typed));
  if (!outcome) return;
  if (outcome.kind === 'giveaway-button-only' && !context.giveawayReminders.take(actor.channelId)) return;
  context.monitor.count('outcomes', outcome.kind);
  if (noticeSender.noticeFor(actor.guildId, actor.eventId, outcome)) noticeSender.collect(actor.guildId);
  else sendAnswer(context, actor, { to: actor.userId, ...viewOf(outcome, audience) }, outcome);
}
