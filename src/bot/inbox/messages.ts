import { type Client, MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { listensTo, peekPointerToButton } from '../../actions/peek.ts';
import { handleTypedMessage, isNumberLike, type Typed, WORDS } from '../../actions/typed-message.ts';
import { bareText, hasNumber, parseNumber } from '../../game/parse.ts';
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
  readonly typed: Typed;
  /** The message starts with a mention of the bot, so it is answered even if it is no move. */
  readonly isAddressed: boolean;
  /** This is set if the answer is known from memory, so that a crowd typing at a giveaway never reaches the store. */
  readonly outcome?: Outcome | 'chat';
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
  const isAddressed = afterMention !== undefined;
  const isReminded = giveawayReminder !== undefined && typed.kind === 'number';
  const mayBeMove =
    attention === 'all' ||
    (attention === 'moves' && (typed.kind === 'quit' || typed.kind === 'number-in-words' || isNumberLike(typed)));
  if (!mayBeMove && !isReminded && !isAddressed) return undefined;
  // A guess that cannot be answered is not judged. Noting the outage gives its game more time.
  if (!outbox.canPost(channelId)) {
    if (typed.kind === 'number' && mayBeMove) outbox.noteFailure({ guildId, channelId });
    return undefined;
  }
  const name = message.member?.nick ?? author.global_name ?? author.username;
  return {
    actor: { guildId, channelId, parentId: parentOf(context, channelId), userId: author.id, name, eventId: message.id },
    audience,
    typed,
    isAddressed,
    outcome: isReminded ? giveawayReminder : mayBeMove ? undefined : 'chat',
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

function read(message: RawMessage, afterMention: string | undefined, client: Client, text: Text): Typed {
  const repliedTo = repliedToIn(message);
  const isToBot = afterMention !== undefined || repliedTo.includes(client.user?.id ?? '');
  const isToAnother = message.type === MessageType.Reply && !isToBot && !repliedTo.includes(message.author.id);
  if (isToAnother) return { kind: 'chat' };
  const content = afterMention ?? message.content;
  const parsed = parseNumber(content);
  if (parsed.kind !== 'chat') return parsed;
  if (isToBot && hasNumber(content)) return { kind: 'number-in-words' };
  const word = bareText(content).normalize('NFKC').toLowerCase();
  return { kind: WORDS.find((kind) => text.words[kind].includes(word)) ?? 'chat' };
}

/** The ids of those whom a message may be replying to. If Discord omits the original, the mentions name its author. */
function repliedToIn({ type, referenced_message: original, mentions }: RawMessage): string[] {
  if (type !== MessageType.Reply) return [];
  return original ? [original.author.id] : mentions.map(({ id }) => id);
}

export async function answerMessage(
  message: PlayerMessage,
  context: Context,
  noticeSender: NoticeSender,
): Promise<void> {
  const { actor, audience, typed, isAddressed } = message;
  const outcome = message.outcome ?? (await handleTypedMessage(context.deps, actor, typed));
  if (!outcome) return;
  if (
    outcome === 'chat' ||
    (outcome.kind === 'giveaway-button-only' && !context.giveawayReminders.take(actor.channelId))
  ) {
    if (isAddressed) sendAnswer(context, actor, pointerToHelp(audience));
    return;
  }
  context.monitor.count('outcomes', outcome.kind);
  if (noticeSender.noticeFor(actor.guildId, actor.eventId, outcome)) noticeSender.collect(actor.guildId);
  else sendAnswer(context, actor, { to: actor.userId, ...viewOf(outcome, audience) }, outcome);
}
