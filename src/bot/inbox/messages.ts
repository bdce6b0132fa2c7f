import { MessageType, type GatewayMessageCreateDispatchData as RawMessage } from 'discord.js';
import { handleTypedMessage, type Typed } from '../../actions/typed-message.ts';
import { rivalOf } from '../../game/duel.ts';
import type { Actor } from '../../steps/scope.ts';
import { pointerFor } from '../../views/help.ts';
import { viewOf } from '../../views/outcome.ts';
import type { Audience, View } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import { type Context, channelAudience, parentOf } from '../context.ts';
import { sendAnswer } from './answers.ts';
import { read, wordsOf } from './reading.ts';
import { authorOf, type Triage, triage } from './triage.ts';

/** A message that may matter to a game. */
export interface PlayerMessage {
  readonly actor: Actor;
  readonly audience: Audience;
  readonly typed: Typed;
  /** Points the author to help or to the Guess button, if the message is addressed to the bot and is no move. */
  readonly pointer: View | undefined;
  readonly triage: Triage;
}

/** Picks out the messages that matter to a game. It runs on every message in every server, so it must stay cheap. */
export function listen(message: RawMessage, context: Context, hasCommandInProgress: boolean): PlayerMessage | 'ignore' {
  const { deps, outbox, client } = context;
  const { guild_id: guildId, channel_id: channelId, author: user } = message;
  if (user.id === client.user?.id) outbox.onOwnMessage(channelId, message.content);
  if (!guildId || !isTypedByPerson(message)) return 'ignore';
  const channel = { guildId, channelId };
  const author = authorOf(deps, channel, user.id, hasCommandInProgress);
  const words = wordsOf(message, client);
  const isAddressed = words.mention === 'first' || words.mention === 'unreadable';
  if (!author.isPlayingAlone && !author.hasGameHere && !isAddressed) return 'ignore';

  const { situation, meaning } = author;
  const audience = channelAudience(context, channel, user.id);
  const rivalId = situation.duel && rivalOf(situation.duel.players, user.id);
  const typed = read(message, words, { botId: client.user?.id, rivalId }, audience.text);
  const result = triage(author, typed, deps.now());
  if (result === 'no-game' && !isAddressed) return 'ignore';
  // A guess that cannot be answered is not judged. Noting the outage gives its game more time.
  if (!outbox.canPost(channelId)) {
    if (typed.kind === 'number' && result === 'ask-the-store') outbox.noteFailure(channel);
    return 'ignore';
  }

  const name = message.member?.nick ?? user.global_name ?? user.username;
  const parentId = parentOf(context, channelId);
  const hasRole = roleCheck(guildId, message.member?.roles);
  const actor = { guildId, channelId, parentId, userId: user.id, name, eventId: message.id, isTyped: true, hasRole };
  const game = words.mention === 'unreadable' && 'game' in meaning ? meaning.game : undefined;
  const pointer = isAddressed && !author.isBlocked ? pointerFor(audience, game) : undefined;
  return { actor, audience, typed, pointer, triage: result };
}

/** The role @everyone has the server's id, and is not listed. */
function roleCheck(guildId: string, roleIds: readonly string[] = []): (roleId: string) => boolean {
  return (roleId) => roleId === guildId || roleIds.includes(roleId);
}

const isTypedByPerson = ({ author, webhook_id, type }: RawMessage): boolean =>
  !author.bot && !author.system && !webhook_id && (type === MessageType.Default || type === MessageType.Reply);

/** Makes the move, and queues its answer. */
export async function answerMessage(
  message: PlayerMessage,
  context: Context,
  noticeSender: NoticeSender,
): Promise<void> {
  const { actor, audience, typed, pointer } = message;
  const outcome =
    message.triage === 'ask-the-store' ? await handleTypedMessage(context.deps, actor, typed) : message.triage;
  if (outcome === 'repeat' || outcome === 'offer-declined') return;
  const mayRemind = (): boolean => context.giveawayReminders.take(actor.channelId, context.deps.now()) === 'taken';
  if (outcome === 'no-game' || (outcome.kind === 'giveaway-button-only' && !mayRemind())) {
    if (pointer && context.pointers.take(`${actor.guildId}:${actor.userId}`, context.deps.now()) === 'taken') {
      sendAnswer(context, actor, pointer);
    }
    return;
  }
  context.monitor.count('outcomes', outcome.kind);
  // A move that ended its game has saved its answer as a notice. Any other answer, such as a miss, is only in memory.
  if (noticeSender.noticeFor(actor.guildId, actor.eventId, outcome)) noticeSender.sendPending(actor.guildId);
  else sendAnswer(context, actor, { to: actor.userId, ...viewOf(outcome, audience) }, outcome);
}
