import { type GatewayMessageCreateDispatchData, type Interaction, InteractionResponseType } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { isStoreError } from '../../actions/run.ts';
import type { Backpressure } from '../../discord/gateway/backpressure.ts';
import { respond } from '../../discord/rest/respond.ts';
import type { Text } from '../../text/index.ts';
import { note } from '../../views/view.ts';
import { Courier } from '../background/courier.ts';
import { type Context, textIn } from '../context.ts';
import { sendFailure } from './answers.ts';
import type { Command } from './command.ts';
import { dispatcher } from './dispatch.ts';
import { answerMessage, listen, type PlayerMessage } from './messages.ts';

const REMEMBERED_EVENTS = 20_000;

/** Takes each event to its handler once, and is the one boundary that an exception meets. */
export class Router {
  readonly courier: Courier;
  readonly #context: Context;
  readonly #backpressure: Backpressure;
  readonly #dispatch: (interaction: Interaction<'cached'>) => Promise<void>;
  readonly #running = new Set<Promise<void>>();
  /** Each member's latest interaction, while it is being handled. */
  readonly #acting = new Map<string, Interaction>();
  readonly #seen = new LRUCache<string, true>({ max: REMEMBERED_EVENTS });

  constructor(context: Context, commands: readonly Command[], backpressure: Backpressure) {
    this.#backpressure = backpressure;
    this.#context = context;
    this.courier = new Courier(context, (work, guildId) => void this.run(work, guildId));
    this.#dispatch = dispatcher(commands, context, this.courier);
  }

  onInteraction(interaction: Interaction): void {
    if (!this.#isNew(interaction.id)) return;
    const tell = async (sentence: (text: Text) => string): Promise<void> => {
      if (!interaction.isRepliable() || interaction.replied) return;
      const text = textIn(this.#context, interaction.guildId ?? '', interaction.locale);
      await respond(interaction, InteractionResponseType.ChannelMessageWithSource, note(sentence(text)));
    };
    const userId = interaction.user.id;
    this.#acting.set(userId, interaction);
    const work = interaction.inCachedGuild()
      ? this.courier.whileReplying(interaction.guildId, interaction.id, () => this.#dispatch(interaction))
      : tell(({ notes }) => (interaction.guildId ? notes.notInvited(this.#context.inviteLink) : notes.serversOnly));
    void this.run(work, interaction.guildId ?? undefined, tell).then(
      () => this.#acting.get(userId) === interaction && this.#acting.delete(userId),
    );
  }

  onMessage(message: GatewayMessageCreateDispatchData): void {
    const playerMessage = this.#listen(message);
    if (!playerMessage || !this.#isNew(message.id)) return;
    const { actor, audience, typed } = playerMessage;
    const handling = this.run(
      answerMessage(playerMessage, this.#context, this.courier),
      actor.guildId,
      async (sentence) => {
        if (typed.kind === 'chat') return;
        sendFailure(this.#context, actor, sentence(audience.text));
      },
    );
    void this.#backpressure.track(handling);
  }

  /** Watches over work to its end. If it fails the operator is told, and so is the member, through `tell`. */
  run(
    work: Promise<unknown>,
    guildId?: string,
    tell?: (sentence: (text: Text) => string) => Promise<void>,
  ): Promise<void> {
    const { monitor, connection } = this.#context;
    const onFailure = async (error: unknown): Promise<void> => {
      const isOutage = isStoreError(error);
      if (isOutage && guildId) connection.noteStoreFailure(guildId);
      monitor.count('errors', isOutage ? 'store' : 'other');
      monitor.trouble(isOutage ? 'The store failed' : 'An event could not be handled', error);
      const told = tell?.(({ notes }) => (isOutage ? notes.storeDown : notes.bug));
      await told?.catch((second) => monitor.trouble('A member could not be told of a failure', second));
    };
    const watched: Promise<void> = work.catch(onFailure).then(() => void this.#running.delete(watched));
    this.#running.add(watched);
    return watched;
  }

  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }

  /** Not async, since a promise for each line of chat would add up. */
  #listen(message: GatewayMessageCreateDispatchData): PlayerMessage | undefined {
    try {
      return listen(message, this.#context, this.#acting.has(message.author.id));
    } catch (error) {
      void this.run(Promise.reject(error));
      return undefined;
    }
  }

  /** Discord may deliver an event twice. */
  #isNew(eventId: string): boolean {
    if (this.#seen.has(eventId)) return false;
    this.#seen.set(eventId, true);
    return true;
  }
}
