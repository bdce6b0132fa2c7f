import type { View } from '../views/view.ts';
import { Lane, type LaneSetting } from './lane.ts';

/** Every message that is not the direct answer to an interaction leaves through here. */
export class Outbox {
  readonly #setting: LaneSetting;
  readonly #lanes = new Map<string, Lane>();
  readonly #draining = new Map<string, Promise<void>>();

  constructor(setting: LaneSetting) {
    this.#setting = setting;
  }

  get waiting(): number {
    return [...this.#lanes.values()].reduce((sum, lane) => sum + lane.backlog.size, 0);
  }

  canPost(channelId: string): boolean {
    return !this.#lanes.get(channelId)?.isMuted && this.#setting.isPermitted(channelId);
  }

  isBusy(channelId: string): boolean {
    return this.#draining.has(channelId);
  }

  send(channelId: string, view: View): void {
    const lane = this.#laneOf(channelId);
    if (lane.backlog.add(view)) this.#setting.monitor.count('dropped', 'flood');
    if (!this.#draining.has(channelId)) this.#draining.set(channelId, this.#drain(channelId, lane));
  }

  /** Offers a start command's token for follow-ups, which do not count against the bot's global limit. */
  offerFollowUps(channelId: string, token: string): void {
    this.#laneOf(channelId).offerFollowUps(token);
  }

  hearEcho(channelId: string, content: string): void {
    this.#lanes.get(channelId)?.hearEcho(content);
  }

  async idle(): Promise<void> {
    while (this.#draining.size > 0) await Promise.all(this.#draining.values());
  }

  forgetIdleLanes(): void {
    for (const [channelId, lane] of this.#lanes) {
      if (!this.#draining.has(channelId) && !lane.holdsState) this.#lanes.delete(channelId);
    }
  }

  #laneOf(channelId: string): Lane {
    const lane = this.#lanes.get(channelId) ?? new Lane(channelId, this.#setting);
    this.#lanes.set(channelId, lane);
    return lane;
  }

  async #drain(channelId: string, lane: Lane): Promise<void> {
    while (lane.backlog.size > 0) {
      await lane.deliverNext().catch((error) => this.#setting.monitor.trouble('The outbox failed', error));
    }
    this.#draining.delete(channelId);
  }
}
