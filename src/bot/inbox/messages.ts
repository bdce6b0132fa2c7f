import { MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { peekRecords } from '../../actions/peek.ts';
import { handleTypedMessage, type Typed, type TypedResult } from '../../actions/typed-message.ts';
import { rivalOf } from '../../game/duel.ts';
import { pointToButton } from '../../steps/games/giveaway.ts';
import { meaningOfNumber, situationOf } from '../../steps/games/which-game.ts';
import type { Actor } from '../../steps/scope.ts';
import { pointerFor } from '../../views/help.ts';
import { viewOf } from '../../views/outcome.ts';
import type { Audience, View } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import { type Context, channelAudience, parentOf } from '../context.ts';
import { sendAnswer } from './answers.ts';
import { read, wordsOf } from './reading.ts';

/** A message that may matter to a game. */
export interface PlayerMessage {
  readonly actor: Actor;
  readonly audience: Audience;
  readonly typed: Typed;
  /** The answer if the message is no move. It is set if the message is addressed to the bot. */
  readonly pointer: View | undefined;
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
  const words = wordsOf(message, client);
  const isAddressed = words.mention === 'first' || words.mention === 'unreadable';
  if (!needsEveryMessage && !hasGameHere && !isAddressed) return undefined;

  const audience = channelAudience(context, { guildId, channelId }, author.id);
  const rivalId = situation.duel && rivalOf(situation.duel.players, author.id);
  const typed = read(message, words, { botId: client.user?.id, rivalId }, audience.text);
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
  const game = words.mention === 'unreadable' && 'game' in meaning ? meaning.game : undefined;
  const pointer = isAddressed && !records.live('block', author.id) ? pointerFor(audience, game) : undefined;
  return { actor, audience, typed, pointer, result };
}

export async function answerMessage(
  message: PlayerMessage,
  context: Context,
  noticeSender: NoticeSender,
): Promise<void> {
  const { actor, audience, typed, pointer } = message;
  const outcome =
    message.result === 'ask-the-store' ? await handleTypedMessage(context.deps, actor, typed) : message.result;
  if (outcome === 'repeat' || outcome === 'offer-declined') return;
  const mayRemind = (): boolean => context.giveawayReminders.take(actor.channelId, context.deps.now()) === 'taken';
  if (outcome === 'no-game' || (outcome.kind === 'giveaway-button-only' && !mayRemind())) {
    if (pointer && context.pointers.take(`${actor.guildId}:${actor.userId}`, context.deps.now()) === 'taken') {
      sendAnswer(context, actor, pointer);
    }
    return;
  }
  context.monitor.count('outcomes', outcome.kind);
  if (noticeSender.noticeFor(actor.guildId, actor.eventId, outcome)) noticeSender.collect(actor.guildId);
  else sendAnswer(context, actor, { to: actor.userId, ...viewOf(outcome, audience) }, outcome);
}
