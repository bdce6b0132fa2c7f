import type { Duel, Pair } from '../game/duel.ts';
import type { Giveaway } from '../game/giveaway.ts';
import type { Race } from '../game/race.ts';
import type { Ending, Round } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import type { Seen } from '../game/seen.ts';

export interface GameAddress {
  /** Usually the id of the event that began the game. Buttons carry it, so an old button cannot affect a new game. */
  readonly id: string;
  readonly channelId: string;
}

/** The fields shared by games that are in progress. */
export interface Open extends GameAddress {
  readonly salt: string;
  readonly seen: Seen;
  readonly dueAt: number;
}

export interface OpenRound extends Round, Open {
  readonly kind: 'round';
  /** Set only on a daily: the day on which it began, which is the day that it counts for. */
  readonly dailyOf?: number;
  /** The week in which the round began. It counts on the weekly board only if it ends in that week too. */
  readonly week: number;
  /**
   * A paused round takes guesses only from its own buttons, because its player's numbers may be meant for another game.
   */
  readonly isPaused?: boolean;
}

export interface OpenRace extends Race, Open {
  readonly kind: 'race';
}

export interface Invitation extends GameAddress {
  readonly kind: 'invitation';
  readonly players: Pair;
  /** Who goes first, in a rematch. */
  readonly firstTurn?: string;
  readonly dueAt: number;
}

export interface OpenDuel extends Duel, Open {
  readonly kind: 'duel';
  /** Decided when the invitation is accepted. */
  readonly isRated: boolean;
  /** The duel began where the bot may not post. It is never paused, because no post could end the pause. */
  readonly isButtonOnly?: boolean;
  /** An outage has stopped the turn timer. `dueAt` is then the time at which the duel is called off. */
  readonly isPaused?: boolean;
}

export interface OpenGiveaway extends Giveaway, GiveawayTerms, Omit<Open, 'seen'> {
  readonly kind: 'giveaway';
  readonly durationMs: number;
  /** How many members have guesses in it. Giveaways that were opened by 0.2.0 have no count. */
  readonly entrants?: number;
  /**
   * Set when a backup is restored, because the giveaway may have been drawn since that backup. It then waits
   * for staff. Once the channel has been told so, `dueAt` is the time at which it is called off.
   */
  readonly restored?: 'unannounced' | 'announced';
  /** A restored giveaway's own deadline, which it gets back if its host reopens it. */
  readonly heldDeadline?: number;
  /** Its host closed it before its deadline. */
  readonly isDrawnEarly?: boolean;
}

/** A channel has at most one match, and may have a giveaway beside it. */
export type OpenMatch = OpenRace | Invitation | OpenDuel;

export type Game = OpenRound | OpenMatch;

/** One member's entry in a giveaway. Withdrawing it leaves only `used`, the number of guesses made. */
export interface GiveawayEntry {
  readonly used: number;
  readonly guesses: readonly number[];
  /** The id of their `closest` record. */
  readonly closestId?: string;
}

/** A channel that always has a race. */
export interface StandingRace {
  readonly max: number;
  /** When the next race starts. This is unset while the channel has a match. */
  readonly dueAt?: number;
}

export interface FinishedRound extends Round, Pick<OpenRound, 'id' | 'salt' | 'dailyOf'> {
  readonly ending: Ending;
  /** Which of the week's counted rounds this was, if it counted. */
  readonly weekRound?: number;
}

/** A daily whose player stopped guessing. It blocks no other round, and its deadline is the end of its day. */
export interface IdleDaily extends OpenRound {
  /** The bot has answered one typed number by offering to continue the daily, and ignores any further numbers. */
  readonly wasTold?: boolean;
  readonly dailyOf: number;
}

/** A round that timed out. It is kept so that the bot can say so when the player next types a number. */
export interface TimedOut {
  readonly channelId: string;
  readonly round: FinishedRound;
  readonly dueAt: number;
}

/** The offer to play again. For a minute after a round, typing "y" starts a new one with the same rules. */
export interface Offer {
  readonly channelId: string;
  readonly rules: Rules;
  readonly seen: Seen;
  /** The player has typed something else since the round, so a "yes" may be meant for another person. */
  readonly hasChatted?: boolean;
  readonly dueAt: number;
}

export interface GiveawayTerms {
  /** The prize, as the host typed it. */
  readonly prize: string;
  readonly hostId: string;
  /** The role that each winner gets. */
  readonly roleId?: string;
  /** The role that a member needs in order to guess. */
  readonly requiredRoleId?: string;
  readonly winnerCount: number;
  /** New giveaways break ties at random. In one from before 0.4.0 the earlier guess wins, as its card promised. */
  readonly tiesGoBy: 'lot' | 'time';
}

export type Guessable = Exclude<Game, Invitation>;
