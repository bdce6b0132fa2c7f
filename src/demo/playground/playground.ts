import { ComponentType } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Member, Sent } from '../../fake-discord/member.ts';
import { InputError } from '../../fake-discord/slash.ts';
import type { Message, Shown } from '../../fake-discord/world.ts';
import { type Demo, msUntilMonday, type Post } from '../session.ts';
import { channelView } from './channel-view.ts';
import { type Action, CHANNELS, type ChannelView, MEMBERS, type Result, type Seat } from './protocol.ts';
import { suggest } from './suggest.ts';

/** Handles the requests from browser tabs. All tabs share one session. */
export class Playground {
  readonly #launch: () => Promise<Demo>;
  readonly #openForms = new LRUCache<string, Shown>({ max: 20 });
  readonly #greetedSeats = new Set<string>();
  #demo: Demo;
  #queue: Promise<unknown> = Promise.resolve();
  /** The modal or autocomplete choices that the bot has shown during the current action. */
  #answer: Shown | undefined;
  #refusal: string | undefined;

  private constructor(launch: () => Promise<Demo>, demo: Demo) {
    this.#launch = launch;
    this.#demo = this.#setUp(demo);
  }

  static async start(launch: () => Promise<Demo>): Promise<Playground> {
    return new Playground(launch, await launch());
  }

  view(seat: Seat): Promise<ChannelView> {
    return this.#enqueue(async () => {
      await this.#greet(seat);
      return channelView(this.#demo.session, this.#member(seat));
    });
  }

  act(seat: Seat, action: Action): Promise<Result> {
    return this.#enqueue(async () => {
      this.#answer = this.#refusal = undefined;
      const before = this.#posts(seat);
      try {
        const suggestions = await this.#perform(this.#member(seat), action);
        await this.#demo.settle();
        const changed = this.#posts(seat).findLast((post) => !before.includes(post));
        const updatedId = changed?.isEdited ? changed.message.id : undefined;
        return { suggestions, updatedId, form: this.#openForm(), error: this.#refusal };
      } catch (error) {
        if (error instanceof InputError) return { error: error.message };
        throw error;
      }
    });
  }

  /** Runs tasks one at a time, so that each reply is matched to its action and no task runs during a reset. */
  #enqueue<Value>(task: () => Promise<Value>): Promise<Value> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Shows help on a member's first visit to a channel only, so that it does not repeat or return once dismissed. */
  async #greet(seat: Seat): Promise<void> {
    const key = `${seat.member} ${seat.channel}`;
    if (this.#greetedSeats.has(key)) return;
    this.#greetedSeats.add(key);
    this.#member(seat).slash('/guess help');
    await this.#demo.settle();
  }

  async #perform(member: Member, action: Action): Promise<Result['suggestions']> {
    const { session } = this.#demo;
    switch (action.kind) {
      case 'suggest':
        return suggest(action.line, member.user, session.discord.world, async (option) => {
          member.autocomplete(action.line, option);
          await this.#demo.settle();
          return this.#answer?.choices ?? [];
        });
      case 'send':
        return void session.send(member, action.line);
      case 'use':
        return void member.use(this.#message(member, action.messageId), action.customId, action.value);
      case 'submit':
        return void this.#submit(member, action.formId, action.value);
      case 'dismiss':
        return void session.dismiss(this.#message(member, action.messageId));
      case 'skip':
        return void (await session.skip(
          action.minutes ? action.minutes * 60_000 : msUntilMonday(session.now()),
          this.#demo.settle,
        ));
      case 'reset':
        return void (await this.#reset());
    }
  }

  #openForm(): Result['form'] {
    const shown = this.#answer;
    if (!shown?.modal || !shown.interaction) return undefined;
    this.#openForms.set(shown.interaction.id, shown);
    const field = shown.modal.components.find((part) => part.type === ComponentType.Label);
    return { id: shown.interaction.id, title: shown.modal.title, label: field?.label ?? '' };
  }

  #submit(member: Member, formId: string, value: string): Sent {
    const form = this.#openForms.get(formId);
    if (form?.interaction?.user !== member.user) throw new InputError('That form is no longer open.');
    this.#openForms.delete(formId);
    return member.submit(form, value);
  }

  async #reset(): Promise<void> {
    const old = this.#demo;
    this.#demo = this.#setUp(await this.#launch());
    this.#greetedSeats.clear();
    await old.stop();
  }

  #setUp(demo: Demo): Demo {
    const { session } = demo;
    for (const member of MEMBERS) for (const channel of CHANNELS) session.member(member, channel);
    session.discord.on('shown', (shown) => {
      if (shown.modal || shown.choices) this.#answer = shown;
    });
    session.discord.on('refused', (reason) => {
      this.#refusal = `Discord would refuse this: ${reason}`;
    });
    return demo;
  }

  #member({ member, channel }: Seat): Member {
    return this.#demo.session.member(member, channel);
  }

  #posts(seat: Seat): Post[] {
    return this.#demo.session.seenBy(this.#member(seat));
  }

  #message(member: Member, id: string): Message {
    const post = this.#demo.session.seenBy(member).find(({ message }) => message.id === id);
    if (!post) throw new InputError('That message is gone.');
    return post.message;
  }
}
