import type { Calendar } from '../game/calendar.ts';
import type { Mode, WeeklyMode } from '../game/rules.ts';
import { type BoardId, RESET_COUNTS } from './members.ts';

export interface ChampionRole {
  readonly roleId: string;
  readonly mode: WeeklyMode;
  /** The member to whom the bot last tried to give the role. Listing a role's members needs a privileged intent. */
  readonly holderId?: string;
}

export interface Guild extends Calendar {
  readonly lastWonMode?: Mode;

  /** A Discord locale. Without one, the server's own is used. */
  readonly language?: string;
  /** If this is empty, games may start in any channel. */
  readonly allowedChannels: readonly string[];
  readonly digestChannelId?: string;
  readonly champion?: ChampionRole;
  /** How often each board has been reset. */
  readonly [RESET_COUNTS]: Readonly<Partial<Record<BoardId, number>>>;
  /** When all the server's data is to be erased. Set only while the bot is not in it. */
  readonly dueAt?: number;
}

/** Schedules the work at the start of each day. A server has it once it has a digest, a champion's role or a streak. */
export interface Midnight {
  /** The day on which the midnight check last ran, or was first scheduled. */
  readonly day: number;
  /** Set while yesterday's digest waits for unfinished dailies. At this time the digest is made without them. */
  readonly digestBy?: number;
  /** The digest that is waiting is the week's first, so it announces last week's champions. */
  readonly owesChampions?: boolean;
  readonly dueAt: number;
}
