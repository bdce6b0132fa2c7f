import type { MatchEnded } from './news.ts';
import type { RoleChange, RoleObstacle } from './role-changes.ts';

/** One use of a staff command, with the names that are typed in Discord. */
export interface CommandUse {
  readonly command:
    | 'channel'
    | 'timezone'
    | 'language'
    | 'giveaway'
    | 'stop'
    | 'reset'
    | 'standing-race'
    | 'digest'
    | 'champion'
    | 'remove'
    | 'block'
    | 'unblock'
    | 'erase';
  readonly memberId?: string;
  readonly channelId?: string;
  readonly roleId?: string;
  /** Any other options of the command. This never holds free text. */
  readonly options?: string;
}

export type GiveawayEnding =
  | { readonly winnerIds: readonly string[]; readonly runnersUp: readonly string[] }
  | { readonly why: MatchEnded['why'] | 'channel-gone' };

export type LogLine = { readonly at: number } & (
  | ({ readonly kind: 'use'; readonly byId: string } & CommandUse)
  | ({ readonly kind: 'role-failure'; readonly fault: RoleObstacle } & RoleChange)
  | ({ readonly kind: 'giveaway'; readonly prize: string } & GiveawayEnding)
);

export interface StaffLog {
  /** Oldest first. */
  readonly entries: readonly LogLine[];
  /** When the oldest entry expires. */
  readonly dueAt: number;
}
