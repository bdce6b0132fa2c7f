import { type Client, MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { hearMessage, listensTo, type Typed } from '../../actions/play.ts';
import { bareText, readNumber } from '../../game/parse.ts';
import type { Actor } from '../../steps/scope.ts';
import type { Text } from '../../text/index.ts';
import { type Context, parentOf, textIn } from '../context.ts';
import { sendAnswer } from '../outbox/answers.ts';
import type { Courier } from '../outbox/courier.ts';
import { viewOf } from '../views/outcome.ts';
import type { Audience } from '../views/view.ts';

const LEADING_MENTION = /^([^\p{L}\p{N}<]*)<@[!&]?(\d+)>[,:]?/u;

/** A message that may matter to a game. */
export interface PlayerMessage {
  readonly actor: Actor;
  readonly audience: Audience;
  readonly typed: Typed;
}

/** Runs on every message in every server, so it does as little as it can. */
export function listen(message: RawMessage, context: Context, isActing: boolean): PlayerMessage | undefined {
  const { deps, outbox, client } = context;
  const { guild_id: guildId, channel_id: channelId, author } = message;
  if (author.id === client.user?.id) outbox.hearEcho(channelId, message.content);
  if (!guildId || author.bot || author.system || message.webhook_id) return undefined;
  if (message.type !== MessageType.Default && message.type !== MessageType.Reply) return undefined;
  // A command that is not saved yet may be the start of the very round that this message guesses in.
  const attention = isActing ? 'all' : listensTo(deps, guildId, channelId, author.id);
  if (attention === 'none') return undefined;

  const text = textIn(context, guildId);
  const typed = read(message, client, text);
  if (attention === 'numbers' && (typed.kind === 'chat' || typed.kind === 'yes')) return undefined;
  // A guess that could not be answered is not spent, and its game must not run out for want of it.
  if (!outbox.canPost(channelId)) {
    if (typed.kind === 'number') outbox.noteFault({ guildId, channelId });
    return undefined;
  }
  const name = message.member?.nick ?? author.global_name ?? author.username;
  return {
    actor: { guildId, channelId, parentId: parentOf(context, channelId), userId: author.id, name, eventId: message.id },
    audience: { text, userId: author.id, channelId, hearsTyping: () => context.hasMessageContent },
    typed,
  };
}

function read(message: RawMessage, client: Client, text: Text): Typed {
  const botId = client.user?.id;
  if (message.type === MessageType.Reply && !isReplyToGame(message, botId)) return { kind: 'chat' };
  // Discord offers the bot's own role under the same name, and people pick either.
  const isBot = (id: string): boolean =>
    id === botId || id === client.guilds.cache.get(message.guild_id ?? '')?.members.me?.roles.botRole?.id;
  const content = message.content.replace(LEADING_MENTION, (whole, before, id) => (isBot(id) ? before : whole));
  const reading = readNumber(content);
  if (reading.kind !== 'chat') return reading;
  const word = bareText(content).normalize('NFKC').toLowerCase();
  return text.yes.includes(word) ? { kind: 'yes' } : reading;
}

/** Discord may leave the target out. A reply that pings then still names its author among the mentions. */
function isReplyToGame({ referenced_message: target, mentions, author }: RawMessage, botId?: string): boolean {
  const authorIds = target ? [target.author.id] : mentions.map(({ id }) => id);
  return authorIds.some((id) => id === botId || id === author.id);
}

export async function answerMessage(message: PlayerMessage, context: Context, courier: Courier): Promise<void> {
  const { actor, audience, typed } = message;
  const outcome = await hearMessage(context.deps, actor, typed);
  if (!outcome) return;
  context.monitor.count('outcomes', outcome.kind);
  if (courier.noticeFor(actor.guildId, actor.eventId, outcome)) courier.collect(actor.guildId);
  else sendAnswer(context, actor, { to: actor.userId, ...viewOf(outcome, audience) }, outcome);
}
