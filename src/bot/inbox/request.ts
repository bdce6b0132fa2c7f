import {
  type ChatInputCommandInteraction,
  ComponentType,
  InteractionResponseType,
  type Message,
  type MessageComponentInteraction,
  MessageFlags,
  type ModalSubmitInteraction,
} from 'discord.js';
import { isMutedIn, lacksAt, STAFF, type Staff } from '../../discord/permissions.ts';
import { bodyOf, isExpiredInteraction, type ResponseType, respond } from '../../discord/rest/respond.ts';
import { type Outcome, openGameIn } from '../../steps/outcomes.ts';
import type { Actor, Deps } from '../../steps/scope.ts';
import type { Text } from '../../text/index.ts';
import { guessButton } from '../../views/buttons.ts';
import { parseCustomId } from '../../views/custom-id.ts';
import { viewOf } from '../../views/outcome.ts';
import { playedCard } from '../../views/round-card.ts';
import type { Audience, View } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import { type Context, channelAudience, parentOf, textIn } from '../context.ts';
import { type ReplyResult, recoverFailedReply, restateIfOutOfOrder, showInItsChannel } from './after-reply.ts';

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
    const { actor, context } = this;
    context.monitor.count('outcomes', outcome.kind);
    const wasBusy = context.outbox.isBusy(actor.channelId);
    const notice = this.#noticeSender.noticeFor(actor.guildId, actor.eventId, outcome);
    const isElsewhere = ((notice ?? openGameIn(outcome))?.channelId ?? actor.channelId) !== actor.channelId;
    const result = await (isElsewhere ? this.#showFromElsewhere(outcome) : this.#show(outcome));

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
    return this.#message?.flags.has(MessageFlags.Ephemeral) ?? false;
  }

  get #message(): Message | undefined {
    const interaction: Answerable = this.interaction;
    return interaction.isChatInputCommand() ? undefined : (interaction.message ?? undefined);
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

  #show(outcome: Outcome): Promise<ReplyResult> {
    if (this.#closesInvitation(outcome)) return this.#showAfterInvitation(outcome);
    const card = this.#updatedCard(outcome);
    return card ? this.#respond(UPDATE, card) : this.#respond(REPLY, this.#render(outcome));
  }

  /**
   * Whether to remove an invitation's buttons. That needs a follow-up for the ping, so the bot must be able to post.
   */
  #closesInvitation({ kind }: Outcome): boolean {
    const interaction: Answerable = this.interaction;
    const { name, args } = parseCustomId(interaction.isButton() ? interaction.customId : '');
    const isAnswer = (name === 'accept' && kind === 'duel-started') || (name === 'decline' && kind === 'match-ended');
    return isAnswer && this.#isOnCardOf(args[0]) && this.#canPost;
  }

  /** Removes the invitation's buttons, and then sends the answer as a follow-up, because an edit pings nobody. */
  async #showAfterInvitation(outcome: Outcome): Promise<ReplyResult> {
    const result = await this.#respond(UPDATE, { content: this.#message?.content });
    if (result !== 'shown') return result;
    const body = bodyOf(this.#render(outcome), this.interaction);
    return (await this.context.outbox.followUp(this.interaction.token, body)) ? 'shown' : 'unsure';
  }

  #showFromElsewhere(outcome: Outcome): Promise<ReplyResult> {
    const view = this.#viewFor({ ...this.audience, canType: () => false }, outcome);
    return this.#respond(REPLY, { ...view, isPrivate: true });
  }

  /** A private view is rendered a second time, in the member's own language. */
  #render(outcome: Outcome): View {
    const view = this.#viewFor(this.#everyone, outcome);
    return view.isPrivate ? this.#viewFor(this.audience, outcome) : view;
  }

  /**
   * The answer to a form gets a Guess button, unless the form came from a card, which must stay the round's only card.
   */
  #viewFor(audience: Audience, outcome: Outcome): View {
    const game = this.interaction.isModalSubmit() ? openGameIn(outcome) : undefined;
    const isCardPlayed = game?.kind === 'round' && this.#isOnCardOf(game.id);
    const view = viewOf(outcome, audience);
    const { buttons = [] } = view;
    const needsGuess = game && !isCardPlayed && buttons.every(({ name }) => name === 'continue');
    return needsGuess ? { ...view, buttons: [guessButton(game.id, audience.text), ...buttons] } : view;
  }

  /** A move made on a round's card is shown on that card. */
  #updatedCard(outcome: Outcome): View | undefined {
    if (outcome.kind !== 'round-miss' && outcome.kind !== 'round-ended') return undefined;
    return this.#isOnCardOf(outcome.round.id) ? playedCard(outcome, this.#everyone) : undefined;
  }

  /** Whether the interaction came from a public message whose controls all belong to this game. */
  #isOnCardOf(gameId: string | undefined): boolean {
    const rows = this.#message?.components.filter((row) => row.type === ComponentType.ActionRow) ?? [];
    const gameIds = rows.flatMap((row) => row.components).map(({ customId }) => parseCustomId(customId ?? '').args[0]);
    return gameIds.length > 0 && gameIds.every((id) => id === gameId) && !this.isOnPrivateMessage;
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
