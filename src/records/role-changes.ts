export interface RoleChange {
  readonly userId: string;
  readonly roleId: string;
  readonly isGiven: boolean;
}

/** A role that the bot has yet to give or remove. It is saved together with its cause, and deleted once done. */
export interface PendingRoleChange extends RoleChange {
  readonly cause: 'giveaway' | 'champion';
  /** The giveaway's channel, which is told if the role cannot be given. */
  readonly channelId?: string;
  readonly attempt: number;
  /** Why the change was last refused, if it ever was. */
  readonly obstacle?: RoleObstacle;
  /** When the next attempt begins. */
  readonly dueAt: number;
  readonly giveUpAt: number;
}

export type RoleObstacle =
  | 'everyone'
  | 'managed'
  | 'powerful'
  | 'bot-not-permitted'
  | 'above-bot'
  | 'chooser-not-permitted'
  | 'above-chooser'
  | 'deleted'
  | 'member-left'
  | 'needs-two-factor'
  | 'rejected';

/** Whether no fix is possible, so that trying again would be pointless. */
export const isPermanent = (obstacle: RoleObstacle): boolean => obstacle === 'deleted' || obstacle === 'member-left';
