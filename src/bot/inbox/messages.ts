import { type Client, MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { peekRecords } from '../../actions/peek.ts';
import { handleTypedMessage, type Typed, type TypedResult, WORDS } from '../../actions/typed-message.ts';
import { bareText, hasNumber, parseNumber } from '../../game/parse.ts';
import { pointToButton } from '../../steps/games/giveaway.ts';
import { meaningOfNumber, situationOf } from '../../steps/games/which-game.ts';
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
  /** The result, if memory alone tells it. So a crowd that types at a giveaway never reaches the store. */
  readonly result: TypedResult | 'ask-the-store';
}

/** Picks out the messages that matter to a game. It runs on every message in every server, so it must stay cheap. */
export function listen(message: RawMessage, context: Context, isActing: boolean): PlayerMessage | undefined {
  const { deps, outbox, client } = context;
  const { guild_id: guildId, channel_id: channelId, author } = message;
  if (author.id === client.user?.id) outbox.onOwnMessage(channelId, message.content);
  if (!guildId || author.bot || author.system || message.webhook_id) return undefined;
  if (message.type !== MessageType.Default && message.type !== MessageType.Reply) return undefined;
  const records = peekRecords(deps, guildId);
  const match = records.live('match', channelId);
  const situation = situationOf(records, { userId: author.id, channelId }, match, deps.now());
  const meaning = meaningOfNumber(situation);
  // A command in progress may be starting a round, and any message after a round decides what "yes" means.
  const needsEveryMessage = isActing || situation.round || records.live('offer', author.id)?.channelId === channelId;
  const hasGameHere = meaning.kind !== 'no-game' || match || situation.idleDaily;
  const afterMention = withoutBotMention(message, client);
  const isAddressed = afterMention !== undefined;
  if (!needsEveryMessage && !hasGameHere && !isAddressed) return undefined;

  const audience = channelAudience(context, { guildId, channelId }, author.id);
  const typed = read(message, afterMention, client, audience.text);
  let result: PlayerMessage['result'] = 'no-game';
  if (needsEveryMessage || (hasGameHere && typed.kind === 'quit')) result = 'ask-the-store';
  else if (meaning.kind !== 'not-entered')
    result = meaning.kind !== 'no-game' && typed.kind !== 'chat' ? 'ask-the-store' : 'no-game';
  else if (typed.kind === 'number' && !records.live('block', author.id))
    result = pointToButton(meaning.giveaway, deps.now());
  if (result === 'no-game' && !isAddressed) return undefined;
  // A guess that cannot be answered is not judged. Noting the outage gives its game more time.
  if (!outbox.canPost(channelId)) {
    if (typed.kind === 'number' && result === 'ask-the-store') outbox.noteFailure({ guildId, channelId });
    return undefined;
  }
  const name = message.member?.nick ?? author.global_name ?? author.username;
  const place = { guildId, channelId, parentId: parentOf(context, channelId) };
  const actor = { ...place, userId: author.id, name, eventId: message.id, isTyping: true };
  return { actor, audience, typed, isAddressed, result };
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
  const outcome =
    message.result === 'ask-the-store' ? await handleTypedMessage(context.deps, actor, typed) : message.result;
  if (outcome === 'repeat' || outcome === 'offer-declined') return;
  const mayRemind = (): boolean => context.giveawayReminders.take(actor.channelId, context.deps.now()) === 'taken';
  if (outcome === 'no-game' || (outcome.kind === 'giveaway-button-only' && !mayRemind())) {
    if (isAddressed) sendAnswer(context, actor, pointerToHelp(audience));
    return;
  }
  context.monitor.count('outcomes', outcome.kind);
  if (noticeSender.noticeFor(actor.guildId, actor.eventId, outcome)) noticeSender.collect(actor.guildId);
  else sendAnswer(context, actor, { to: actor.userId, ...viewOf(outcome, audience) }, outcome);
}
