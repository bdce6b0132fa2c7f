import { RESTJSONErrorCodes as Code, RequestMethod, Routes } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { drawGiveaway } from '../actions/giveaway.ts';
import { peekGiveaway } from '../actions/peek.ts';
import type { ChannelAddress } from '../steps/scope.ts';
import type { Context } from './context.ts';

/** After this the closest entrant who is not known to have left wins. */
const ASK_FOR_MS = 60_000;
/** For a guess that was typed in time to reach the gateway. */
const GRACE_MS = 2000;
const ASK_AGAIN_MS = 3000;
const REMEMBERED_DRAWS = 10_000;

interface Asking {
  readonly since: number;
  readonly hasLeft: Map<string, boolean>;
  /** By user id: when Discord may be asked again. */
  readonly busyUntil: Map<string, number>;
}

/** Ends the giveaways that have run out. It asks Discord who is still there, and no transaction waits for that. */
export class Draws {
  readonly #context: Context;
  /** By giveaway. */
  readonly #asking = new LRUCache<string, Asking>({ max: REMEMBERED_DRAWS });

  constructor(context: Context) {
    this.#context = context;
  }

  /** Takes the channel's giveaway as far as it can go for now. Each tick calls it, until there is none. */
  async advance(channel: ChannelAddress): Promise<void> {
    const { deps, connection, timers } = this.#context;
    const giveaway = peekGiveaway(deps, channel);
    if (!giveaway) return;
    // The proof comes before the draw is queued, or that would overtake guesses.
    if (!(await connection.hasHeardAll(channel.guildId, giveaway.dueAt + GRACE_MS))) return;
    const asking = this.#asking.get(giveaway.id) ?? {
      since: deps.now(),
      hasLeft: new Map(),
      busyUntil: new Map(),
    };
    this.#asking.set(giveaway.id, asking);

    // Either way round, as a clock may have been put back.
    const isFinal = Math.abs(deps.now() - asking.since) >= ASK_FOR_MS;
    const unknown = await drawGiveaway(deps, channel, giveaway.id, { hasLeft: asking.hasLeft, isFinal });
    const askable = unknown.filter((userId) => (asking.busyUntil.get(userId) ?? 0) <= timers.elapsedMs());
    await Promise.all(askable.map((userId) => this.#ask(channel.guildId, userId, asking)));
    if (askable.some((userId) => asking.hasLeft.has(userId))) await this.advance(channel);
  }

  async #ask(guildId: string, userId: string, { hasLeft, busyUntil }: Asking): Promise<void> {
    const { outbox, timers } = this.#context;
    busyUntil.set(userId, Number.POSITIVE_INFINITY);
    const result = await outbox.request(Routes.guildMember(guildId, userId), { method: RequestMethod.Get });
    if (result.kind === 'posted') hasLeft.set(userId, false);
    else if (result.kind === 'refused')
      hasLeft.set(userId, result.error.code === Code.UnknownMember || result.error.code === Code.UnknownUser);
    else busyUntil.set(userId, timers.elapsedMs() + (result.kind === 'limited' ? result.waitMs : ASK_AGAIN_MS));
  }
}
