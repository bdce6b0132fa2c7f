import {
  type BaseMessageOptions,
  type ChatInputCommandInteraction,
  DiscordAPIError,
  type MessageComponentInteraction,
  MessageFlags,
  type ModalSubmitInteraction,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
} from 'discord.js';
import { peekMatch } from '../actions/matches.ts';
import type { MatchSummary, Outcome } from '../actions/outcomes.ts';
import type { Actor, Deps } from '../actions/scope.ts';
import { withdrawStart } from '../actions/start.ts';
import { sizeOf } from '../game/range.ts';
import type { Text } from '../text/index.ts';
import { type Context, parentOf, textIn } from './context.ts';
import { allowsPosting } from './permissions.ts';
import { matchPostscript } from './views/match.ts';
import { viewOf } from './views/outcome.ts';
import { contentOf, embedOf, rowsOf } from './views/render.ts';
import type { Scene, View } from './views/view.ts';

const STARTS: readonly Outcome['kind'][] = ['round-started', 'race-started', 'duel-invited'];

type Answerable =
  ChatInputCommandInteraction<'cached'> | MessageComponentInteraction<'cached'> | ModalSubmitInteraction<'cached'>;

/** An interaction, with all that its handler needs to act on it and answer it. */
export class Request<I extends Answerable = Answerable> implements Scene {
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
      if (!hasCode(error, RESTJSONErrorCodes.UnknownInteraction)) throw error;
      monitor.trouble('An interaction had expired before its answer', error);
      if (STARTS.includes(outcome.kind)) await withdrawStart(this.deps, this.actor);
      else if (view.text && !view.isPrivate) outbox.send(channelId, view);
      return;
    }
    if (STARTS.includes(outcome.kind)) outbox.lend(channelId, this.interaction.token);
    if (outcome.kind === 'match-miss') this.#keepLastRangeTrue(outcome.match, wasBusy);
  };

  readonly reply = async (view: View): Promise<void> => {
    const flags = view.isPrivate ? MessageFlags.Ephemeral : undefined;
    await acknowledged(this.interaction.reply({ ...this.#payloadOf(view), flags }));
  };

  /** Puts a view in place of the message that holds the pressed button or menu. */
  readonly replace = async (view: View): Promise<void> => {
    const { interaction } = this;
    if (!interaction.isMessageComponent()) return this.reply(view);
    await acknowledged(interaction.update(this.#payloadOf(view)));
  };

  /** This answer did not queue in the outbox, so it may have passed an older one there, or fallen behind a newer. */
  #keepLastRangeTrue(shown: MatchSummary, wasBusy: boolean): void {
    const match = peekMatch(this.deps, this.actor);
    if (match?.id === shown.id && (wasBusy || sizeOf(match.range) < sizeOf(shown.range))) {
      this.context.outbox.send(this.actor.channelId, matchPostscript(match, this.text));
    }
  }

  #payloadOf(view: View): BaseMessageOptions {
    const card = this.interaction.appPermissions.has(PermissionFlagsBits.EmbedLinks) ? view.card : undefined;
    return {
      content: contentOf(card ? { ...view, card: undefined } : view),
      embeds: card ? [embedOf(card)] : [],
      components: rowsOf(view),
      files: view.file && [{ name: view.file.name, attachment: Buffer.from(view.file.content) }],
      allowedMentions: { parse: [], users: view.pings ? [view.pings] : undefined },
    };
  }
}

const hasCode = (error: unknown, code: RESTJSONErrorCodes): boolean =>
  error instanceof DiscordAPIError && error.code === code;

/** discord.js retries after a server error, and is told "already acknowledged" if the first try worked after all. */
async function acknowledged(callback: Promise<unknown>): Promise<void> {
  try {
    await callback;
  } catch (error) {
    if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
  }
}
