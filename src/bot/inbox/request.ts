import {
  type ChatInputCommandInteraction,
  InteractionResponseType,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import { isMutedIn, lacksAt, STAFF, type Staff } from '../../discord/permissions.ts';
import { bodyOf, isExpiredInteraction, type ResponseType, respond } from '../../discord/rest/respond.ts';
import { type Outcome, openGameIn } from '../../steps/outcomes.ts';
import type { Actor, Deps } from '../../steps/scope.ts';
import type { Text } from '../../text/index.ts';
import { viewOf } from '../../views/outcome.ts';
import type { Audience, View } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import { type Context, channelAudience, parentOf, textIn } from '../context.ts';
import { type ReplyResult, recoverFailedReply, restateIfOutOfOrder, showInItsChannel } from './after-reply.ts';

import { chooseReply, isOnPrivateMessage, messageOf, type Reply } from './choose-reply.ts';

const { ChannelMessageWithSource: REPLY, UpdateMessage: UPDATE } = InteractionResponseType;

type Answerable =
  ChatInputCommandInteraction<'cached'> | MessageComponentInteraction<'cached'> | ModalSubmitInteraction<'cached'>;

/** An interaction, with all that its handler needs to act on it and answer it. */
export class Request<I extends Answerable = Answerable> {
  readonly interaction: I;
  readonly context: Context;
  readonly actor: Actor;
  readonly #noticeSender: NoticeSender;

  constructor(interaction: I, context: Context, noticeSender: NoticeSender) {
    this.interaction = interaction;
    this.context = context;
    this.#noticeSender = noticeSender;
    const channelId = interaction.channelId ?? '';
    this.actor = {
      guildId: interaction.guildId,
      channelId,
      parentId: parentOf(context, channelId),
      userId: interaction.user.id,
      name: interaction.member.displayName,
      eventId: interaction.id,
      isManager: this.isStaff('managers'),
      hasRole: (roleId) => interaction.member.roles.cache.has(roleId),
      isMutedIn: (id) => isMutedIn(interaction, id),
    };
  }

  get deps(): Deps {
    return this.context.deps;
  }

  /** The language for a private answer. It is looked up each time, so that a change of language applies at once. */
  get text(): Text {
    return textIn(this.context, this.actor.guildId, this.interaction.locale);
  }

  /** The audience for a private answer. */
  get audience(): Audience {
    return { ...this.#everyone, text: this.text };
  }

  readonly isStaff = (staff: Staff): boolean => this.interaction.memberPermissions.any(STAFF[staff]);

  /** Shows the member the outcome of an action, which has already been saved. */
  readonly answer = async (outcome: Outcome): Promise<void> => {
    const { actor, context, interaction } = this;
    context.monitor.count('outcomes', outcome.kind);
    const wasBusy = context.outbox.isBusy(actor.channelId);
    const notice = this.#noticeSender.noticeFor(actor.guildId, actor.eventId, outcome);
    const isElsewhere = ((notice ?? openGameIn(outcome))?.channelId ?? actor.channelId) !== actor.channelId;
    const audiences = { everyone: this.#everyone, member: this.audience };
    const reply = chooseReply(outcome, { interaction, ...audiences, isElsewhere, canPost: () => this.#canPost });
    const result = await this.#send(reply);

    if (notice) {
      // If this reply did not show the notice in its own channel, the notice sender posts it there.
      if (result === 'shown' && !isElsewhere) this.#noticeSender.markPosted(notice);
    } else if (result === 'shown') {
      this.#afterShown(outcome, { isElsewhere, wasBusy });
    } else {
      await recoverFailedReply(context, actor, outcome, result);
    }
  };

  /** Shows an outcome in private, even if it is usually public. */
  readonly answerInPrivate = (outcome: Outcome): Promise<void> => {
    this.context.monitor.count('outcomes', outcome.kind);
    return this.reply(viewOf(outcome, this.audience));
  };

  /** Sends a private reply that is not the outcome of an action. */
  readonly reply = async (view: View): Promise<void> => {
    await this.#respond(REPLY, { ...view, isPrivate: true });
  };

  /** Replaces the message that holds the pressed button or menu. The message stays as private or public as it was. */
  readonly replace = async (outcome: Outcome): Promise<void> => {
    this.context.monitor.count('outcomes', outcome.kind);
    const view = viewOf(outcome, this.isOnPrivateMessage ? this.audience : this.#everyone);
    await this.#respond(UPDATE, { ...view, isPrivate: false });
  };

  get isOnPrivateMessage(): boolean {
    return isOnPrivateMessage(this.interaction);
  }

  get #canPost(): boolean {
    const { context, actor, interaction } = this;
    return lacksAt(interaction).obstacles.length === 0 && context.outbox.canPost(actor.channelId);
  }

  get #everyone(): Audience {
    const { context, actor } = this;
    const canType = (): boolean => context.hasMessageContent && this.#canPost;
    return { ...channelAudience(context, actor, actor.userId), canType };
  }

  #afterShown(outcome: Outcome, { isElsewhere, wasBusy }: { isElsewhere: boolean; wasBusy: boolean }): void {
    const { actor, context } = this;
    switch (outcome.kind) {
      case 'round-started':
      case 'race-started':
      case 'duel-invited':
        context.outbox.offerFollowUps(actor, this.interaction.token);
        break;
      case 'duel-started':
        if (isElsewhere) showInItsChannel(context, actor, outcome, outcome.match);
        break;
      case 'match-miss':
        restateIfOutOfOrder(context, actor, outcome.match, wasBusy);
        break;
    }
  }

  async #send({ how, view }: Reply): Promise<ReplyResult> {
    if (how !== 'follow-up') return this.#respond(how === 'update' ? UPDATE : REPLY, view);
    const { interaction, context } = this;
    const result = await this.#respond(UPDATE, { content: messageOf(interaction)?.content });
    if (result !== 'shown') return result;
    return (await context.outbox.followUp(interaction.token, bodyOf(view, interaction))) ? 'shown' : 'unsure';
  }

  /** This never throws, because the error boundary would tell the member that a saved move had failed. */
  async #respond(how: ResponseType, view: View): Promise<ReplyResult> {
    try {
      await respond(this.interaction, how, view);
      return 'shown';
    } catch (error) {
      const isExpired = isExpiredInteraction(error);
      this.context.monitor.warn(isExpired ? 'An interaction had expired before its answer' : 'A reply failed', error);
      return isExpired ? 'expired' : 'unsure';
    }
  }
}
