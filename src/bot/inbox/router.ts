import { type GatewayMessageCreateDispatchData, type Interaction, InteractionResponseType } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Backpressure } from '../../discord/gateway/backpressure.ts';
import { respond } from '../../discord/rest/respond.ts';
import { note } from '../../views/view.ts';
import type { NoticeSender } from '../background/notice-sender.ts';
import { type Context, textIn } from '../context.ts';
import type { TellMember } from '../tasks.ts';
import { sendFailure } from './answers.ts';
import type { Command } from './command.ts';
import { dispatcher } from './dispatch.ts';
import { answerMessage, listen, type PlayerMessage } from './messages.ts';

const REMEMBERED_EVENTS = 20_000;

/** Passes each event from Discord to its handler, and ignores repeated events. */
export class Router {
  readonly #noticeSender: NoticeSender;
  readonly #context: Context;
  readonly #backpressure: Backpressure;
  readonly #dispatch: (interaction: Interaction<'cached'>) => Promise<void>;
  /** Each member's latest interaction, while it is being handled. */
  readonly #acting = new Map<string, Interaction>();
  readonly #seen = new LRUCache<string, true>({ max: REMEMBERED_EVENTS });

  constructor(context: Context, commands: readonly Command[], noticeSender: NoticeSender, backpressure: Backpressure) {
    this.#backpressure = backpressure;
    this.#context = context;
    this.#noticeSender = noticeSender;
    this.#dispatch = dispatcher(commands, context, this.#noticeSender);
  }

  onInteraction(interaction: Interaction): void {
    if (!this.#isNew(interaction.id)) return;
    const tell: TellMember = async (sentence) => {
      if (!interaction.isRepliable() || interaction.replied) return;
      const text = textIn(this.#context, interaction.guildId ?? '', interaction.locale);
      await respond(interaction, InteractionResponseType.ChannelMessageWithSource, note(sentence(text)));
    };
    const userId = interaction.user.id;
    this.#acting.set(userId, interaction);
    const work = interaction.inCachedGuild()
      ? this.#noticeSender.whileReplying(interaction.guildId, interaction.id, () => this.#dispatch(interaction))
      : tell(({ notes }) => (interaction.guildId ? notes.notInvited(this.#context.inviteLink) : notes.serversOnly));
    void this.#context.tasks
      .run(work, interaction.guildId ?? undefined, tell)
      .then(() => this.#acting.get(userId) === interaction && this.#acting.delete(userId));
  }

  onMessage(message: GatewayMessageCreateDispatchData): void {
    const playerMessage = this.#listen(message);
    if (playerMessage === 'ignore' || !this.#isNew(message.id)) return;
    const { actor, audience, typed } = playerMessage;
    const handling = this.#context.tasks.run(
      answerMessage(playerMessage, this.#context, this.#noticeSender),
      actor.guildId,
      async (sentence) => {
        if (typed.kind === 'chat') return;
        sendFailure(this.#context, actor, sentence(audience.text));
      },
    );
    void this.#backpressure.track(handling);
  }

  /** This is not async, because a promise for each line of chat would be costly. */
  #listen(message: GatewayMessageCreateDispatchData): PlayerMessage | 'ignore' {
    try {
      return listen(message, this.#context, this.#acting.has(message.author.id));
    } catch (error) {
      void this.#context.tasks.run(Promise.reject(error));
      return 'ignore';
    }
  }

  /** Discord may deliver an event twice. */
  #isNew(eventId: string): boolean {
    if (this.#seen.has(eventId)) return false;
    this.#seen.set(eventId, true);
    return true;
  }
}
