import type { Calendar } from '../game/calendar.ts';
import type { Mode, PresetMode } from '../game/rules.ts';
import type { BoardId } from './members.ts';

export interface ChampionRole {
  readonly roleId: string;
  readonly mode: PresetMode;
  /** For whom the bot last ordered it. Asking Discord would take a privileged intent. */
  readonly holderId?: string;
}

export interface Guild extends Calendar {
  readonly lastWonMode?: Mode;

  /** A Discord locale. Without one, the server's own is used. */
  readonly language?: string;
  /** Empty where games may start anywhere. */
  readonly allowedChannels: readonly string[];
  readonly digestChannelId?: string;
  readonly champion?: ChampionRole;
  /** How often each board has been reset. */
  readonly eras: Readonly<Partial<Record<BoardId, number>>>;
  /** When all the server's data is to be erased. Set only while the bot is not in it. */
  readonly dueAt?: number;
}

/** Only a server with a digest or a champion's role has one. */
export interface Midnight {
  /** The latest day that has been seen to begin. */
  readonly day: number;
  /** Yesterday's digest is yet to be made, and waits no longer than this for the dailies that are still in play. */
  readonly digestBy?: number;
  readonly dueAt: number;
}
