import type { Duel, Pair } from '../game/duel.ts';
import type { Giveaway } from '../game/giveaway.ts';
import type { Race } from '../game/race.ts';
import type { Ending, Round } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import type { Seen } from '../game/seen.ts';

export interface GameAddress {
  /** Buttons carry it, so that an old one cannot touch a new game. As a rule it is that of the event that began it. */
  readonly id: string;
  readonly channelId: string;
}

/** What every game that takes guesses has. */
export interface Open extends GameAddress {
  readonly salt: string;
  readonly seen: Seen;
  readonly dueAt: number;
}

export interface OpenRound extends Round, Open {
  readonly kind: 'round';
  /** The day on which a daily began, which it counts for. */
  readonly dailyOf?: number;
  /** The week in which it began, and must end to count. */
  readonly week: number;
  /** The channels in which its player has raced since they last played it. A race's id would not last to the next. */
  readonly racingIn?: readonly string[];
  /** Where and until when a number is taken to be for a race or duel that has just ended. */
  readonly spared?: { readonly channelId: string; readonly until: number };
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
  /** It began where the bot may not post, so it does not wait for that. */
  readonly isButtonOnly?: boolean;
  /** A fault of ours has stopped the turn's clock. The deadline is then that for calling the duel off. */
  readonly isPaused?: boolean;
}

export interface OpenGiveaway extends Giveaway, GiveawayTerms, Omit<Open, 'seen'> {
  readonly kind: 'giveaway';
  readonly durationMs: number;
  /** How many members have guesses in it. Giveaways that were opened by 0.2.0 have no count. */
  readonly entrants?: number;
  /**
   * Set when a backup is restored after the deadline, because the giveaway may have been drawn since. It then waits
   * for staff. Once the channel has been told so, `dueAt` is the time at which it is called off.
   */
  readonly restored?: 'unannounced' | 'announced';
}

export type OpenMatch = OpenRace | Invitation | OpenDuel | OpenGiveaway;

export type Game = OpenRound | OpenMatch;

/** One member's part in a giveaway. Withdrawing it leaves only the count. */
export interface GiveawayEntry {
  readonly used: number;
  readonly guesses: readonly number[];
  /** The id of their `closest` record. */
  readonly closestId?: string;
}

/** A channel that always has a race. */
export interface StandingRace {
  readonly max: number;
  /** When the next race starts. There is none while the channel has a game. */
  readonly dueAt?: number;
}

export interface FinishedRound extends Round, Pick<OpenRound, 'id' | 'salt' | 'dailyOf'> {
  readonly ending: Ending;
}

/** A daily that was left idle. Its deadline is the end of its day. */
export interface PausedDaily extends OpenRound {
  /** A number of its player's has been told so, and the next are chat. */
  readonly wasTold?: boolean;
  readonly dailyOf: number;
}

/** A round that ended in silence, kept until its player's next number has been told so. */
export interface TimedOut {
  readonly channelId: string;
  readonly round: FinishedRound;
  readonly dueAt: number;
}

/** The minute after a round, in which "y" starts the same rules again. */
export interface Offer {
  readonly channelId: string;
  readonly rules: Rules;
  readonly seen: Seen;
  /** After other words, a "yes" may be meant for someone else. */
  readonly hasChatted?: boolean;
  readonly dueAt: number;
}

export interface GiveawayTerms {
  /** As the host typed it. */
  readonly prize: string;
  readonly hostId: string;
  /** The role that each winner gets. */
  readonly roleId?: string;
  /** The role that a member needs in order to guess. */
  readonly requiredRoleId?: string;
  readonly winnerCount: number;
  /** New giveaways draw lots. One from before 0.4.0 keeps its card's promise that the earlier guess wins. */
  readonly tiesGoBy: 'lot' | 'time';
}

export type Guessable = Exclude<Game, Invitation>;

/** A game that takes typed numbers and `/guess number`. A giveaway takes guesses only through its button. */
export type Typeable = Extract<Game, Open>;
