import {
  type ChatInputCommandInteraction,
  InteractionResponseType,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import { withdrawStart } from '../../actions/start.ts';
import { sizeOf } from '../../game/range.ts';
import { peekMatch } from '../../steps/matches.ts';
import type { MatchSummary, Outcome } from '../../steps/outcomes.ts';
import type { Actor, Deps } from '../../steps/scope.ts';
import type { Text } from '../../text/index.ts';
import { type Context, parentOf, textIn } from '../context.ts';
import { cameTooLate, respond } from '../outbox/respond.ts';
import { allowsPosting } from '../permissions.ts';
import { matchPostscript } from '../views/match.ts';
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

  constructor(interaction: I, context: Context) {
    this.interaction = interaction;
    this.context = context;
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

  readonly hearsTyping = (): boolean => {
    const { hasMessageContent, outbox } = this.context;
    const isAllowed = allowsPosting(this.interaction.appPermissions, this.actor.parentId !== undefined);
    return hasMessageContent && isAllowed && outbox.canPost(this.actor.channelId);
  };

  /** Tells the member what an action did. It is saved by now, so an answer that comes too late is made good. */
  readonly answer = async (outcome: Outcome, view: View = viewOf(outcome, this)): Promise<void> => {
    const { outbox, monitor } = this.context;
    const { channelId } = this.actor;
    monitor.count('outcomes', outcome.kind);
    const wasBusy = outbox.isBusy(channelId);
    try {
      await this.reply(view);
    } catch (error) {
      if (!cameTooLate(error)) throw error;
      monitor.trouble('An interaction had expired before its answer', error);
      if (STARTS.includes(outcome.kind)) await withdrawStart(this.deps, this.actor);
      else if (view.content && !view.isPrivate) outbox.send(channelId, view);
      return;
    }
    if (STARTS.includes(outcome.kind)) outbox.offerFollowUps(channelId, this.interaction.token);
    if (outcome.kind === 'match-miss') this.#keepLastRangeTrue(outcome.match, wasBusy);
  };

  readonly reply = (view: View): Promise<void> =>
    respond(this.interaction, InteractionResponseType.ChannelMessageWithSource, view);

  /** Puts a view in place of the message that holds the pressed button or menu, which stays as private as it was. */
  readonly replace = (view: View): Promise<void> =>
    respond(this.interaction, InteractionResponseType.UpdateMessage, { ...view, isPrivate: false });

  /** This answer did not queue in the outbox, so it may have passed an older one there, or fallen behind a newer. */
  #keepLastRangeTrue(shown: MatchSummary, wasBusy: boolean): void {
    const match = peekMatch(this.deps, this.actor);
    if (match?.id === shown.id && (wasBusy || sizeOf(match.range) < sizeOf(shown.range))) {
      this.context.outbox.send(this.actor.channelId, matchPostscript(match, this.text));
    }
  }
}
