import type { RouteLike } from 'discord.js';
import { Routes } from 'discord.js';
import type { ChannelAddress, Uptime } from '../../steps/scope.ts';
import type { Result, Sending } from '../rest/post.ts';
import { Lane } from './lane.ts';
import type { Outgoing } from './outgoing.ts';
import type { OutboxSetting } from './setting.ts';

/** The part of the bot's limit that requests may use for which nobody is waiting. */
const SPARE_SHARE = 2 / 3;

/** Every message that is not the direct answer to an interaction leaves through here. */
export class Outbox {
  readonly #setting: OutboxSetting;
  readonly #lanes = new Map<string, Lane>();
  readonly #draining = new Map<string, Promise<void>>();
  #lastInLine = Promise.resolve();

  constructor(setting: OutboxSetting) {
    this.#setting = setting;
  }

  get load(): { lanes: number; waiting: number } {
    const lanes = [...this.#lanes.values()];
    return { lanes: lanes.length, waiting: lanes.reduce((sum, lane) => sum + lane.backlog.size, 0) };
  }

  canPost(channelId: string): boolean {
    return !this.#lanes.get(channelId)?.isMuted && this.#setting.isPermitted(channelId);
  }

  isBusy(channelId: string): boolean {
    return this.#draining.has(channelId);
  }

  postingIn(channelId: string): Pick<Uptime, 'postFailedAt' | 'isPostFailing' | 'isPermittedToPost'> {
    const lane = this.#lanes.get(channelId);
    return {
      postFailedAt: lane?.failedAt ?? 0,
      isPostFailing: lane?.isFailing ?? false,
      isPermittedToPost: this.#setting.isPermitted(channelId),
    };
  }

  send(channel: ChannelAddress, outgoing: Outgoing): void {
    const lane = this.#laneOf(channel);
    if (lane.backlog.add(outgoing)) this.#setting.monitor.count('dropped', 'flood');
    this.#wake(channel.channelId, lane);
  }

  /** Most servers share one midnight, so what nobody is waiting for goes one at a time, behind all answers so far. */
  waitBehindAnswers(): Promise<void> {
    const { global, timers, closing } = this.#setting;
    const turn = this.#lastInLine.then(() => timers.sleepUntil(global.readyAt, closing));
    this.#lastInLine = turn.then(() => timers.sleepUntil(timers.elapsedMs() + global.meanGapMs / SPARE_SHARE, closing));
    return turn;
  }

  /** One attempt at something other than a message, within the bot's limit. */
  async request(route: RouteLike, sending: Sending): Promise<Result> {
    const { global, timers, closing, post } = this.#setting;
    await timers.sleepUntil(global.book(), closing);
    const result: Result = closing.aborted
      ? { kind: 'limited', waitMs: 0, isGlobal: false }
      : await post(route, sending);
    if (result.kind === 'limited' && result.isGlobal) global.pause(result.waitMs);
    return result;
  }

  /** One attempt, at once, as follow-ups do not count against the bot's limit. Resolves to whether it was posted. */
  async followUp(token: string, body: object): Promise<boolean> {
    const { post, applicationId } = this.#setting;
    return (await post(Routes.webhook(applicationId, token), { body })).kind === 'posted';
  }

  /** For a move that went unanswered by some other way than a failed post. */
  noteFault(channel: ChannelAddress): void {
    this.#laneOf(channel).noteFault();
  }

  /** Offers a start command's token for follow-ups, which do not count against the bot's global limit. */
  offerFollowUps(channel: ChannelAddress, token: string): void {
    this.#laneOf(channel).followUps.offer(token);
  }

  hearEcho(channelId: string, content: string): void {
    this.#lanes.get(channelId)?.followUps.hearEcho(content);
  }

  /** Resolves once all that can be sent for now has been. */
  async idle(): Promise<void> {
    while (this.#draining.size > 0) await Promise.all(this.#draining.values());
  }

  /** Wakes the lanes that were waiting for a mute to end or a permission to return, and frees the idle ones. */
  tend(): void {
    for (const [channelId, lane] of this.#lanes) {
      if (this.#draining.has(channelId)) continue;
      if (lane.backlog.size > 0) lane.dropUnwanted();
      if (lane.holdsState) this.#wake(channelId, lane);
      else this.#lanes.delete(channelId);
    }
  }

  #laneOf(channel: ChannelAddress): Lane {
    const lane = this.#lanes.get(channel.channelId) ?? new Lane(channel, this.#setting);
    this.#lanes.set(channel.channelId, lane);
    return lane;
  }

  #wake(channelId: string, lane: Lane): void {
    if (!this.#draining.has(channelId) && lane.canDeliver) this.#draining.set(channelId, this.#drain(channelId, lane));
  }

  async #drain(channelId: string, lane: Lane): Promise<void> {
    try {
      do await lane.attemptNext();
      while (lane.canDeliver);
    } catch (error) {
      this.#setting.monitor.trouble('The outbox failed', error);
    }
    this.#draining.delete(channelId);
  }
}
