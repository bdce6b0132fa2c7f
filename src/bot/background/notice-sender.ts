import { closeNotice } from '../../actions/deliveries.ts';
import { noticesOf, peekNews } from '../../actions/peek.ts';
import type { DeliveryResult, Outgoing } from '../../discord/outbox/outgoing.ts';
import { isUrgent, type Notice } from '../../records/news.ts';
import type { Outcome } from '../../steps/outcomes.ts';
import { viewOf } from '../../views/outcome.ts';
import { type Context, channelAudience } from '../context.ts';
import { RoleSender } from './role-sender.ts';

const keyOf = ({ channelId, id, news }: Notice): string => `${channelId}:${id}:${news.kind}`;

/** Passes saved notices to the outbox, and deletes each one once Discord has accepted it. */
export class NoticeSender {
  readonly #context: Context;
  /** A notice stays here until its deletion is saved, so that it is not sent again meanwhile. */
  readonly #underWay = new Map<string, 'sending' | 'deleting' | 'to-delete'>();
  readonly #roles: RoleSender;
  readonly #replying = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
    this.#roles = new RoleSender(context, (guildId) => this.sendPending(guildId));
  }

  /** Starts sending the server's notices and role changes that are not being sent already. */
  sendPending(guildId: string): void {
    for (const notice of noticesOf(this.#context.deps, guildId)) {
      const state = this.#underWay.get(keyOf(notice));
      if (state === 'to-delete') this.#onDone(notice, 'posted');
      else if (!state && !this.#replying.has(notice.eventId ?? '')) this.#send(notice);
    }
    this.#roles.sendPending(guildId);
  }

  /** Holds back the notices that an interaction saves until `work` has replied, since the reply may show them. */
  async whileReplying(guildId: string, eventId: string, work: () => Promise<void>): Promise<void> {
    this.#replying.add(eventId);
    try {
      await work();
    } finally {
      this.#replying.delete(eventId);
      this.sendPending(guildId);
    }
  }

  /** Finds the notice that was saved for this event's outcome, if there is one. */
  noticeFor(guildId: string, eventId: string, { kind }: Outcome): Notice | undefined {
    const notices = noticesOf(this.#context.deps, guildId);
    return notices.find((notice) => notice.eventId === eventId && notice.news.kind === kind);
  }

  markPosted(notice: Notice): void {
    this.#onDone(notice, 'posted');
  }

  #send(notice: Notice): void {
    const context = this.#context;
    const { deps, outbox } = context;
    this.#underWay.set(keyOf(notice), 'sending');
    const outgoing: Outgoing = {
      kind: 'notice',
      // The notice is read again at posting time, because a member may be erased from a digest while it waits.
      view() {
        const view = viewOf(peekNews(deps, notice) ?? notice.news, channelAudience(context, notice));
        return { ...view, isSilent: !notice.eventId && !view.pings };
      },
      isWanted: () => peekNews(deps, notice) !== undefined,
      onDone: (result) => this.#onDone(notice, result),
    };
    const send = (): void => outbox.send(notice, outgoing);
    if (isUrgent(notice.news)) send();
    else void this.#context.tasks.run(outbox.waitBehindAnswers().then(send), notice.guildId);
  }

  #onDone(notice: Notice, result: DeliveryResult): void {
    const { deps, monitor } = this.#context;
    const key = keyOf(notice);
    if (result === 'unwanted') {
      this.#underWay.delete(key);
      return;
    }
    if (result === 'rejected') monitor.warn('A result was given up, as Discord rejected it');
    this.#underWay.set(key, 'deleting');
    void this.#context.tasks.run(
      closeNotice(deps, notice, result === 'posted').then(
        () => this.#underWay.delete(key),
        (error) => {
          this.#underWay.set(key, 'to-delete');
          throw error;
        },
      ),
      notice.guildId,
    );
  }
}
