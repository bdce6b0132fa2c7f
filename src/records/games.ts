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
  /** The week in which it began, and must end to count. A round of an earlier release has none. */
  readonly week?: number;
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
  /** Settled on acceptance, or for a duel of an earlier release at its end. */
  readonly isRated?: boolean;
  /** It began where the bot may not post, so it does not wait for that. */
  readonly isButtonOnly?: boolean;
  /** A fault of ours has stopped the turn's clock. The deadline is then that for calling the duel off. */
  readonly isPaused?: boolean;
}

export interface OpenGiveaway extends Giveaway, GiveawayTerms, Open {
  readonly kind: 'giveaway';
  readonly durationMs: number;
  /** Those whose guesses stand. A giveaway of an earlier release has no count. */
  readonly entrants?: number;
  /** The gateway session in which it was last looked at. Numbers typed between two never arrive. */
  readonly session?: string;
  /** Where that was last said: in a note, after which nobody has guessed, or in the result to come. */
  readonly gapToldIn?: 'note' | 'result';
}

export type OpenMatch = OpenRace | Invitation | OpenDuel | OpenGiveaway;

export type Game = OpenRound | OpenMatch;

/** One member's part in a giveaway. Withdrawing it leaves only the count. */
export interface GiveawayEntry {
  readonly used: number;
  readonly guesses: readonly number[];
  /** The messages and commands that made those. */
  readonly eventIds: readonly string[];
  /** The id of their `closest` record. */
  readonly closestId?: string;
  /** A typed number too many has been answered, so the next are chat. */
  readonly wasToldOfLimit?: boolean;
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
export interface AsideDaily extends OpenRound {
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
  readonly roleId?: string;
}

export type Guessable = Extract<Game, Open>;
