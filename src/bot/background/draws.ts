import { type APIGuildMember, RESTJSONErrorCodes as Code, RequestMethod, Routes } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { drawGiveaway } from '../../actions/giveaway.ts';
import { giveawayToDraw } from '../../actions/peek.ts';
import type { ChannelAddress } from '../../steps/scope.ts';
import type { Context } from '../context.ts';

/** After this long, any entrant who is not known to have left is taken to be present. */
const ASK_FOR_MS = 60_000;
const ASK_AGAIN_MS = 3000;
const REMEMBERED_DRAWS = 10_000;

const NOT_A_MEMBER: readonly (number | string)[] = [Code.UnknownMember, Code.UnknownUser];

interface Lookups {
  /** When the bot began to ask. A failure of the store clears this, because nobody can be looked up meanwhile. */
  startedAt?: number;
  /** By user id. */
  readonly answers: Map<string, { hasLeft: boolean; name?: string }>;
  /** When Discord may next be asked about each user id. */
  readonly retryAt: Map<string, number>;
}

/** Draws the giveaways whose deadline has passed. It asks Discord who is still a member, outside any transaction. */
export class Draws {
  readonly #context: Context;
  /** By giveaway id. */
  readonly #lookups = new LRUCache<string, Lookups>({ max: REMEMBERED_DRAWS });

  constructor(context: Context) {
    this.#context = context;
  }

  /** Takes the channel's draw as far as it can go for now. Each tick calls this until the giveaway is over. */
  async advance(channel: ChannelAddress): Promise<void> {
    const { deps, timers, monitor } = this.#context;
    const id = giveawayToDraw(deps, channel);
    if (!id) return;
    const lookups: Lookups = this.#lookups.get(id) ?? { answers: new Map(), retryAt: new Map() };
    this.#lookups.set(id, lookups);

    // The difference is negative if the clock has been put back.
    const isFinal = Math.abs(deps.now() - (lookups.startedAt ?? deps.now())) >= ASK_FOR_MS;
    const unanswered = await drawGiveaway(deps, channel, id, { answers: lookups.answers, isFinal }).catch((error) => {
      lookups.startedAt = undefined;
      throw error;
    });
    lookups.startedAt ??= deps.now();
    if (isFinal) {
      const warning = 'Discord did not say within a minute who has left, so a giveaway took its entrants to be present';
      if (unanswered.length > 0) monitor.warn(warning, undefined, { ...channel });
      return;
    }
    const toAsk = unanswered.filter((userId) => (lookups.retryAt.get(userId) ?? 0) <= timers.elapsedMs());
    await Promise.all(toAsk.map((userId) => this.#lookUp(channel.guildId, userId, lookups)));
    if (toAsk.some((userId) => lookups.answers.has(userId))) await this.advance(channel);
  }

  async #lookUp(guildId: string, userId: string, { answers, retryAt }: Lookups): Promise<void> {
    const { outbox, timers } = this.#context;
    retryAt.set(userId, Number.POSITIVE_INFINITY);
    const result = await outbox.request(Routes.guildMember(guildId, userId), { method: RequestMethod.Get });
    if (result.kind === 'accepted') {
      const { nick, user } = JSON.parse(result.body) as APIGuildMember;
      answers.set(userId, { hasLeft: false, name: nick ?? user.global_name ?? user.username });
    } else if (result.kind === 'refused' && NOT_A_MEMBER.includes(result.error.code)) {
      answers.set(userId, { hasLeft: true });
    } else retryAt.set(userId, timers.elapsedMs() + (result.kind === 'limited' ? result.waitMs : ASK_AGAIN_MS));
  }
}
