import { isDeepStrictEqual } from 'node:util';
import {
  type ChatInputCommandInteraction,
  InteractionResponseType,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import { withdrawStart } from '../../actions/start.ts';
import { peekMatch } from '../../actions/status.ts';
import type { Outcome } from '../../steps/outcomes.ts';
import type { Actor, Deps } from '../../steps/scope.ts';
import type { DuelSummary, RaceSummary } from '../../steps/summaries.ts';
import type { Text } from '../../text/index.ts';
import { type Context, parentOf, textIn } from '../context.ts';
import { postscriptOf, sendAnswer } from '../outbox/answers.ts';
import type { Courier } from '../outbox/courier.ts';
import { cameTooLate, type How, respond } from '../outbox/respond.ts';
import { allowsPosting } from '../permissions.ts';
import { viewOf } from '../views/outcome.ts';
import type { Audience, View } from '../views/view.ts';

const STARTS: readonly Outcome['kind'][] = ['round-started', 'race-started', 'duel-invited'];

type Answerable =
  ChatInputCommandInteraction<'cached'> | MessageComponentInteraction<'cached'> | ModalSubmitInteraction<'cached'>;

/** An interaction, with all that its handler needs to act on it and answer it. */
export class Request<I extends Answerable = Answerable> implements Audience {
  readonly interaction: I;
  readonly context: Context;
  readonly actor: Actor;
  readonly #courier: Courier;

  constructor(interaction: I, context: Context, courier: Courier) {
    this.interaction = interaction;
    this.context = context;
    this.#courier = courier;
    const channelId = interaction.channelId ?? '';
    this.actor = {
      guildId: interaction.guildId,
      channelId,
      parentId: parentOf(context, channelId),
      userId: interaction.user.id,
      name: interaction.member.displayName,
      eventId: interaction.id,
    };
  }

  get deps(): Deps {
    return this.context.deps;
  }

  /** Looked up each time, so that the answer to a change of language is in the new one. */
  get text(): Text {
    return textIn(this.context, this.actor.guildId);
  }

  get userId(): string {
    return this.actor.userId;
  }

  get channelId(): string {
    return this.actor.channelId;
  }

  readonly hearsTyping = (): boolean => {
    const { hasMessageContent, outbox } = this.context;
    const isAllowed = allowsPosting(this.interaction.channel ?? undefined, this.interaction.appPermissions);
    return hasMessageContent && isAllowed && outbox.canPost(this.actor.channelId);
  };

  /** Tells the member what an action did. It is saved by now, so a reply that fails is made good in the channel. */
  readonly answer = async (outcome: Outcome, view: View = viewOf(outcome, this)): Promise<void> => {
    const { actor } = this;
    const { outbox, monitor } = this.context;
    monitor.count('outcomes', outcome.kind);
    const wasBusy = outbox.isBusy(actor.channelId);
    const notice = this.#courier.noticeFor(actor.guildId, actor.eventId, outcome);
    const fate = await this.#respond(InteractionResponseType.ChannelMessageWithSource, view);
    if (notice) {
      if (fate === 'shown') this.#courier.markTold(notice);
    } else if (fate !== 'shown') await this.#makeGood(outcome, view, fate);
    else if (STARTS.includes(outcome.kind)) outbox.offerFollowUps(actor, this.interaction.token);
    else if (outcome.kind === 'match-miss') this.#keepLastRangeTrue(outcome.match, wasBusy);
  };

  readonly reply = async (view: View): Promise<void> => {
    await this.#respond(InteractionResponseType.ChannelMessageWithSource, view);
  };

  /** Puts a view in place of the message that holds the pressed button or menu, which stays as private as it was. */
  readonly replace = async (view: View): Promise<void> => {
    await this.#respond(InteractionResponseType.UpdateMessage, { ...view, isPrivate: false });
  };

  /** It never throws, or the member would be told that a saved move had failed. */
  async #respond(how: How, view: View): Promise<'shown' | 'expired' | 'unsure'> {
    try {
      await respond(this.interaction, how, view);
      return 'shown';
    } catch (error) {
      const isExpired = cameTooLate(error);
      this.context.monitor.trouble(
        isExpired ? 'An interaction had expired before its answer' : 'A reply failed',
        error,
      );
      return isExpired ? 'expired' : 'unsure';
    }
  }

  async #makeGood(outcome: Outcome, view: View, fate: 'expired' | 'unsure'): Promise<void> {
    const { actor, context } = this;
    const isStart = STARTS.includes(outcome.kind);
    if (isStart && (fate === 'expired' || !context.outbox.canPost(actor.channelId))) {
      await withdrawStart(this.deps, actor);
    } else if ((isStart || view.content) && !view.isPrivate) {
      context.outbox.noteFault(actor);
      sendAnswer(context, actor, view, outcome);
    }
  }

  /** This answer did not queue in the outbox, so it may have passed an older one there, or fallen behind a newer. */
  #keepLastRangeTrue(shown: RaceSummary | DuelSummary, wasBusy: boolean): void {
    const { actor, context } = this;
    const match = peekMatch(this.deps, actor);
    if (match?.id === shown.id && (wasBusy || !isDeepStrictEqual(match, shown))) {
      context.outbox.sendPostscript(actor, postscriptOf(context, actor, shown));
    }
  }
}
