import { must } from '../checks/breach.ts';
import { DAY, HOUR } from '../time.ts';

/** The champion's role, and the role changes that the bot still owes. */
export class Roles {
  /** The setting: its `role` and `mode`, and the `holder` for whom the role was last ordered. */
  champion;
  deleted = new Set();
  /** By "member role". */
  #pending = new Map();
  /** Changes that the bot may still ask for in this step, though they are no longer owed. */
  #justEnded = [];
  #server;

  constructor(server) {
    this.#server = server;
  }

  get pending() {
    return [...this.#pending.values()];
  }

  /** `channel` is told if the role cannot be given. */
  order(member, role, isGiven, channel) {
    const { now } = this.#server;
    const earlier = this.#pending.get(`${member} ${role}`);
    // Two giveaways that are drawn together may finish in either order, so either channel may be the one that is told.
    const channels = [earlier?.orderedAt === now ? earlier.channels : [], channel ?? []].flat();
    const change = { member, role, isGiven, channels, orderedAt: now, giveUpAt: now + 30 * DAY };
    this.#end(earlier);
    this.#pending.set(`${member} ${role}`, change);
    if (this.deleted.has(role)) this.#dropForDeletedRole(change);
  }

  followBoard({ isNewWeek = false } = {}) {
    if (!this.champion) return;
    const { role, mode, holder } = this.champion;
    const champion = this.#server.boards.championOf(mode);
    if (champion === holder && !isNewWeek) return;
    if (champion !== holder) this.takeBack();
    if (champion) this.order(champion, role, true);
    this.champion.holder = champion;
  }

  takeBack() {
    if (this.champion?.holder) this.order(this.champion.holder, this.champion.role, false);
  }

  forget(member) {
    for (const change of this.pending) if (change.member === member && change.isGiven) this.#end(change);
  }

  onDeleted(role) {
    this.deleted.add(role);
    for (const change of this.pending) if (change.role === role) this.#dropForDeletedRole(change);
  }

  /** Follows a request that the bot made. If the bot could not record the answer, it may ask again. */
  onRequest({ member, role, isGiven, status }, isRecorded) {
    const isThis = (change) => change.member === member && change.role === role && change.isGiven === isGiven;
    const change = this.pending.find(isThis);
    must(change || this.#justEnded.some(isThis), 'a role change was not owed', `${member} ${role} ${isGiven}`);
    if (!change) return;
    change.triedAt = this.#server.now;
    if (!isRecorded || status >= 429) return;
    if (status === 204) {
      this.#server.withdrawNotices(({ key }) => key === `${member} ${role}`);
      this.#server.reached(isGiven ? 'roles given' : 'roles taken back');
    } else this.#onRefused(change, status === 404 ? 'member-left' : 'rejected');
    if (status !== 403) this.#end(change);
  }

  /** After a tick with the bot connected, every change has been tried within the hour, or has been given up. */
  checkAttempts() {
    const { now, mayHaveEndedAt } = this.#server;
    for (const change of this.pending) {
      const { member, role, giveUpAt, triedAt } = change;
      if (giveUpAt + HOUR <= now) this.#end(change);
      const isTried = giveUpAt <= now || Math.max(triedAt ?? 0, mayHaveEndedAt) > now - HOUR;
      must(isTried, 'a role change was not tried', `${member} ${role}`);
    }
    this.#justEnded = [];
  }

  #onRefused(change, obstacle, isOptional = false) {
    const { member, role, channels, wasRefused } = change;
    change.wasRefused = true;
    if (wasRefused || channels.length === 0) return;
    const says = (t) => [t.roles.notGiven(`@${role}`, `@${member}`), t.roles[obstacle]];
    const notice = { says, members: [member], isOptional: isOptional || channels.length > 1 };
    for (const channel of channels) this.#server.notify({ id: `${member} ${role}`, channel }, notice);
    this.#server.reached('roles refused');
  }

  /** The bot finds out at its next attempt, which needs no request. The model does not know when that is. */
  #dropForDeletedRole(change) {
    this.#onRefused(change, 'deleted', true);
    this.#pending.delete(`${change.member} ${change.role}`);
  }

  #end(change) {
    if (!change) return;
    this.#justEnded.push(change);
    this.#pending.delete(`${change.member} ${change.role}`);
  }
}
