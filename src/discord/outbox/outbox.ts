import { type RouteLike, Routes } from 'discord.js';
import type { ChannelAddress, Uptime } from '../../steps/scope.ts';
import type { RequestOptions, Result } from '../rest/post.ts';
import { ChannelQueue } from './channel-queue.ts';
import type { OutboxDependencies } from './dependencies.ts';
import type { Outgoing } from './outgoing.ts';

/** Requests that are not urgent may use this fraction of the global rate limit. */
const BACKGROUND_SHARE = 2 / 3;

/** Every message that is not the direct answer to an interaction leaves through here. */
export class Outbox {
  readonly #deps: OutboxDependencies;
  readonly #queues = new Map<string, ChannelQueue>();
  readonly #draining = new Map<string, Promise<void>>();
  #lastInLine = Promise.resolve();

  constructor(deps: OutboxDependencies) {
    this.#deps = deps;
  }

  get load(): { queues: number; waiting: number } {
    const queues = [...this.#queues.values()];
    return { queues: queues.length, waiting: queues.reduce((sum, queue) => sum + queue.backlog.size, 0) };
  }

  canPost(channelId: string): boolean {
    return !this.#queues.get(channelId)?.isBackingOff && this.#deps.isPermitted(channelId);
  }

  isBusy(channelId: string): boolean {
    return this.#draining.has(channelId);
  }

  postingStateOf(channelId: string): Pick<Uptime, 'postFailedAt' | 'isPostFailing' | 'isPermittedToPost'> {
    const queue = this.#queues.get(channelId);
    return {
      postFailedAt: queue?.failedAt ?? 0,
      isPostFailing: queue?.isFailing ?? false,
      isPermittedToPost: this.#deps.isPermitted(channelId),
    };
  }

  send(channel: ChannelAddress, outgoing: Outgoing): void {
    const queue = this.#queueOf(channel);
    if (queue.backlog.add(outgoing)) this.#deps.monitor.count('dropped', 'flood');
    this.#wake(channel.channelId, queue);
  }

  /**
   * Gives a request that is not urgent its turn, after the answers that have already booked the global rate limit. Most
   * servers reach midnight together, so the turns are spaced out.
   */
  waitBehindAnswers(): Promise<void> {
    const { global, timers, closing } = this.#deps;
    const turn = this.#lastInLine.then(() => timers.sleepUntil(global.readyAt, closing));
    this.#lastInLine = turn.then(() =>
      timers.sleepUntil(timers.elapsedMs() + global.meanGapMs / BACKGROUND_SHARE, closing),
    );
    return turn;
  }

  /** Makes one attempt at a request that is not a message, within the global rate limit. */
  async request(route: RouteLike, sending: RequestOptions): Promise<Result> {
    const { global, timers, closing, post } = this.#deps;
    await timers.sleepUntil(global.book(), closing);
    const result: Result = closing.aborted
      ? { kind: 'limited', waitMs: 0, isGlobal: false }
      : await post(route, sending);
    if (result.kind === 'limited' && result.isGlobal) global.pause(result.waitMs);
    return result;
  }

  /** Tries a follow-up once, without waiting for the global rate limit. Resolves to whether it was posted. */
  async followUp(token: string, body: object): Promise<boolean> {
    const { post, applicationId } = this.#deps;
    return (await post(Routes.webhook(applicationId, token), { body })).kind === 'accepted';
  }

  /** Records that a move went unanswered for a reason other than a failed post, such as a missing permission. */
  noteFailure(channel: ChannelAddress): void {
    this.#queueOf(channel).noteFailure();
  }

  /** Gives the channel's queue a start command's token, which it can use when the global rate limit is reached. */
  offerFollowUps(channel: ChannelAddress, token: string): void {
    this.#queueOf(channel).followUps.offer(token);
  }

  onOwnMessage(channelId: string, content: string): void {
    this.#queues.get(channelId)?.followUps.onOwnMessage(content);
  }

  /** Call this when a channel is deleted. Its notices are dropped once they have been deleted from the store. */
  dropAnswersIn(channelId: string): void {
    this.#queues.get(channelId)?.backlog.dropAnswers();
  }

  /** Resolves once no queue has anything that it can send now. */
  async idle(): Promise<void> {
    while (this.#draining.size > 0) await Promise.all(this.#draining.values());
  }

  /**
   * Restarts the queues whose back-off has ended or whose permission has returned, and deletes those that hold nothing.
   */
  wakeIdleQueues(): void {
    for (const [channelId, queue] of this.#queues) {
      if (this.#draining.has(channelId)) continue;
      if (queue.backlog.size > 0) queue.dropUnwanted();
      if (queue.holdsState) this.#wake(channelId, queue);
      else this.#queues.delete(channelId);
    }
  }

  #queueOf(channel: ChannelAddress): ChannelQueue {
    const queue = this.#queues.get(channel.channelId) ?? new ChannelQueue(channel, this.#deps);
    this.#queues.set(channel.channelId, queue);
    return queue;
  }

  #wake(channelId: string, queue: ChannelQueue): void {
    if (!this.#draining.has(channelId) && queue.canDeliver)
      this.#draining.set(channelId, this.#drain(channelId, queue));
  }

  async #drain(channelId: string, queue: ChannelQueue): Promise<void> {
    try {
      do await queue.attemptNext();
      while (queue.canDeliver);
    } catch (error) {
      this.#deps.monitor.warn('The outbox failed', error);
    }
    this.#draining.delete(channelId);
  }
}
