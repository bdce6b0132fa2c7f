import { RESTJSONErrorCodes as Code, RequestMethod, Routes } from 'discord.js';
import { finishAttempt } from '../../actions/deliveries.ts';
import { pendingRoleChangesOf } from '../../actions/peek.ts';
import { obstacleToGiving, obstacleToTaking } from '../../discord/roles.ts';
import type { PendingRoleChange, RoleObstacle } from '../../records/role-changes.ts';
import { type Context, textIn } from '../context.ts';

const OBSTACLES: Readonly<Partial<Record<number | string, RoleObstacle>>> = {
  [Code.UnknownRole]: 'deleted',
  [Code.UnknownMember]: 'member-left',
  [Code.UnknownUser]: 'member-left',
  [Code.TwoFactorAuthenticationIsRequired]: 'needs-two-factor',
};

/** Asks Discord to make the pending role changes. It sends one request for each attempt that the scheduler saves. */
export class RoleSender {
  readonly #context: Context;
  readonly #afterAttempt: (guildId: string) => void;
  readonly #tried = new WeakSet<PendingRoleChange>();
  readonly #underWay = new Set<string>();

  constructor(context: Context, afterAttempt: (guildId: string) => void) {
    this.#context = context;
    this.#afterAttempt = afterAttempt;
  }

  sendPending(guildId: string): void {
    for (const [id, pending] of pendingRoleChangesOf(this.#context.deps, guildId)) {
      if (this.#tried.has(pending) || this.#underWay.has(id)) continue;
      this.#underWay.add(id);
      const carried = this.#carry(guildId, id).finally(() => this.#underWay.delete(id));
      // The change may have been reversed meanwhile, or a refusal may have saved a notice.
      void this.#context.tasks.run(
        carried.then(() => this.#afterAttempt(guildId)),
        guildId,
      );
    }
  }

  async #carry(guildId: string, id: string): Promise<void> {
    const { deps, outbox } = this.#context;
    // Only a giveaway's winner is waiting for the role. Champions' roles all fall due at midnight, and can queue.
    if (pendingRoleChangesOf(deps, guildId).get(id)?.cause !== 'giveaway') await outbox.waitBehindAnswers();
    const pending = pendingRoleChangesOf(deps, guildId).get(id);
    if (!pending) return;
    this.#tried.add(pending);
    const result = await this.#attempt(guildId, pending);
    if (result === 'unsure') return;
    const stillOwed = await finishAttempt(deps, guildId, pending, result === 'done' ? undefined : result);
    // Saving a refusal makes a new object, which must not be taken for a new attempt.
    if (stillOwed) this.#tried.add(stillOwed);
  }

  async #attempt(
    guildId: string,
    { userId, roleId, isGiven, cause }: PendingRoleChange,
  ): Promise<RoleObstacle | 'done' | 'unsure'> {
    const { client, connection, outbox, monitor } = this.#context;
    const guild = client.guilds.cache.get(guildId);
    // While the shard is disconnected, the cache may not know that the role has gained a dangerous permission.
    if (!guild?.available || connection.uptimeOf(guildId).connectedSince === undefined) return 'unsure';
    const obstacle = (isGiven ? obstacleToGiving : obstacleToTaking)(guild, roleId);
    if (obstacle) return obstacle;

    const result = await outbox.request(Routes.guildMemberRole(guildId, userId, roleId), {
      method: isGiven ? RequestMethod.Put : RequestMethod.Delete,
      reason: textIn(this.#context, guildId).roles.causes[cause],
    });
    if (result.kind === 'accepted') return 'done';
    if (result.kind === 'refused') return OBSTACLES[result.error.code] ?? 'rejected';
    if (result.kind === 'unsure') monitor.warn('Discord did not change a role, which will be tried again');
    return 'unsure';
  }
}
