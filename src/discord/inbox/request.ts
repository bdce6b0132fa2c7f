import { isDeepStrictEqual } from 'node:util';
import {
  type ChatInputCommandInteraction,
  ComponentType,
  InteractionResponseType,
  type Message,
  type MessageComponentInteraction,
  MessageFlags,
  type ModalSubmitInteraction,
} from 'discord.js';
import { peekMatch } from '../../actions/peek.ts';
import { withdrawStart } from '../../actions/start.ts';
import type { DuelSummary, RaceSummary } from '../../steps/games/summaries.ts';
import { type Outcome, openGameIn } from '../../steps/outcomes.ts';
import type { Actor, Deps } from '../../steps/scope.ts';
import type { Text } from '../../text/index.ts';
import { type Context, channelAudience, parentOf, textIn } from '../context.ts';
import { parseCustomId } from '../custom-id.ts';
import type { Courier } from '../outbox/courier.ts';
import { roundupOf } from '../outbox/outgoing.ts';
import { cameTooLate, type How, respond } from '../outbox/respond.ts';
import { allowsPosting } from '../permissions.ts';
import { viewOf } from '../views/outcome.ts';
import { guessButton } from '../views/parts.ts';
import { playedCard } from '../views/round-card.ts';
import type { Audience, View } from '../views/view.ts';
import { restating, sendAnswer } from './answers.ts';

const { ChannelMessageWithSource: REPLY, UpdateMessage: UPDATE } = InteractionResponseType;
const STARTS: readonly Outcome['kind'][] = ['round-started', 'race-started', 'duel-invited'];

type Answerable =
  ChatInputCommandInteraction<'cached'> | MessageComponentInteraction<'cached'> | ModalSubmitInteraction<'cached'>;

/** An interaction, with all that its handler needs to act on it and answer it. */
export class Request<I extends Answerable = Answerable> {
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

  /** For a private answer. Looked up each time, so that the answer to a change of language is in the new one. */
  get text(): Text {
    return textIn(this.context, this.actor.guildId, this.interaction.locale);
  }

  /** For a private answer. */
  get audience(): Audience {
    return { ...this.#everyone, text: this.text };
  }

  /** Tells the member what an action did. It is saved by now, so a reply that fails is made good in the channel. */
  readonly answer = async (outcome: Outcome): Promise<void> => {
    const { actor } = this;
    const { outbox, monitor } = this.context;
    monitor.count('outcomes', outcome.kind);
    const wasBusy = outbox.isBusy(actor.channelId);
    const notice = this.#courier.noticeFor(actor.guildId, actor.eventId, outcome);
    const gameChannelId = (notice ?? openGameIn(outcome))?.channelId ?? actor.channelId;
    if (gameChannelId !== actor.channelId) {
      // A result's notice is left for the courier to post in the game's own channel.
      return this.reply(this.#viewFor({ ...this.audience, hearsTyping: () => false }, outcome));
    }

    const view = this.#render(outcome);
    const card = this.#updatedCard(outcome);
    const fate = await (card ? this.#respond(UPDATE, card) : this.#respond(REPLY, view));
    if (notice) {
      if (fate === 'shown') this.#courier.markTold(notice);
    } else if (fate !== 'shown') await this.#makeGood(outcome, view, fate);
    else if (STARTS.includes(outcome.kind)) outbox.offerFollowUps(actor, this.interaction.token);
    else if (outcome.kind === 'match-miss') this.#keepLastRangeTrue(outcome.match, wasBusy);
  };

  /** Answers in private. */
  readonly reply = async (view: View): Promise<void> => {
    await this.#respond(REPLY, { ...view, isPrivate: true });
  };

  /** Puts an outcome in place of the message that holds the pressed button or menu, which stays as private as it was. */
  readonly replace = async (outcome: Outcome): Promise<void> => {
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

  get #everyone(): Audience {
    const { context, actor, interaction } = this;
    const hearsTyping = (): boolean =>
      context.hasMessageContent &&
      allowsPosting(interaction.channel ?? undefined, interaction.appPermissions) &&
      context.outbox.canPost(actor.channelId);
    return { ...channelAudience(context, actor, actor.userId), hearsTyping };
  }

  /** Only the view knows whether it is private, which decides its language. */
  #render(outcome: Outcome): View {
    const view = this.#viewFor(this.#everyone, outcome);
    return view.isPrivate ? this.#viewFor(this.audience, outcome) : view;
  }

  /** Whoever plays by button gets the button again, and need not scroll back to the card. */
  #viewFor(audience: Audience, outcome: Outcome): View {
    const game = this.interaction.isModalSubmit() ? openGameIn(outcome) : undefined;
    return { buttons: game && [guessButton(game.id, audience.text)], ...viewOf(outcome, audience) };
  }

  /** A move made on a public message whose controls are all that round's is shown on that message. */
  #updatedCard(outcome: Outcome): View | undefined {
    if (outcome.kind !== 'round-miss' && outcome.kind !== 'round-ended') return undefined;
    const rows = this.#message?.components.filter((row) => row.type === ComponentType.ActionRow) ?? [];
    const gameIds = rows.flatMap((row) => row.components).map(({ customId }) => parseCustomId(customId ?? '').args[0]);
    const isOwnCard = gameIds.length > 0 && gameIds.every((id) => id === outcome.round.id);
    return isOwnCard && !this.isOnPrivateMessage ? playedCard(outcome, this.#everyone) : undefined;
  }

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
      context.outbox.send(actor, roundupOf(restating(context, actor, shown)));
    }
  }
}
