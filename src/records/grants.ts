export interface RoleChange {
  readonly userId: string;
  readonly roleId: string;
  readonly isGiven: boolean;
}

/** A change of role that Discord is owed. Like a notice, it is saved with its cause and deleted once it is made. */
export interface Grant extends RoleChange {
  readonly cause: 'giveaway' | 'champion';
  readonly attempt: number;
  /** The member may have the role from the bot already. */
  readonly isRenewal?: boolean;
  /** The week in which a champion's role could not be taken back. It is left alone until the next. */
  readonly parkedIn?: number;
  /** When the next attempt begins. */
  readonly dueAt: number;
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
