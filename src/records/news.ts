import type { RankedRow } from '../game/board.ts';
import type { DayResult, Finisher } from '../game/daily-results.ts';
import type { DuelPosition } from '../game/duel.ts';
import type { Miss, Range } from '../game/range.ts';
import type { WeeklyMode } from '../game/rules.ts';
import type { MustWin } from '../game/streaks.ts';
import type { FinishedRound, GiveawayTerms } from './games.ts';
import type { Tally } from './members.ts';
import type { RoleObstacle } from './role-changes.ts';

// News is an outcome that must reach Discord, such as a result, and a notice holds it until it has. News is stored, so
// changing one of these types can require a migration.

/** The values that are revealed after a game, so that players can check the fingerprint shown at its start. */
export interface Proof {
  readonly secret: number;
  readonly lieAt?: number;
  /** In a duel, this is the opponent's secret and `secret` is the challenger's. */
  readonly otherSecret?: number;
  readonly salt: string;
}

export interface RoundEnded {
  readonly kind: 'round-ended';
  readonly userId: string;
  readonly round: FinishedRound;
  readonly score: number;
  /** The miss that lost the round. */
  readonly lastMiss?: Miss;
  /** The place that this round took on its board. */
  readonly place?: number;
  /** The player has neither finished today's daily nor paused one, so the result offers it. */
  readonly offersDaily?: boolean;
  /** The player ended the round from another channel, so they have seen this result in private. */
  readonly isFromElsewhere?: boolean;
  /** The player's streak. It is set only after a daily. */
  readonly streak?: number;
  /** It is set after a lost daily, if the player's streak has survived it. */
  readonly mustWin?: MustWin;
  /** When the next daily opens. It is set only after a daily whose day is not over. */
  readonly dayEndsAt?: number;
  /** The member's weekly total, if this round counted towards it. */
  readonly week?: Pick<Tally, 'score' | 'rounds' | 'guesses'>;
  /** Why the round did not count, in a mode that has a weekly board. */
  readonly notCounted?: 'rounds-used' | 'last-week' | 'no-guess';
}

export interface RaceRecord {
  readonly wins: number;
  readonly place?: number;
}

export interface RaceWon extends Proof {
  readonly kind: 'race-won';
  readonly winnerId: string;
  readonly record?: RaceRecord;
  /** The top of the range. It is set only if members may start the same race again. */
  readonly againUpTo?: number;
}

export interface StandingRaceStarted {
  readonly kind: 'standing-race-started';
  readonly id: string;
  readonly start: Range;
  readonly fingerprint: string;
}

export interface DuelRatings {
  readonly stake: number;
  readonly winnerRating: number;
  readonly loserRating: number;
}

export interface DuelWon extends Pick<Proof, 'salt'> {
  readonly kind: 'duel-won';
  /** The winner's secret. */
  readonly secret: number;
  readonly loserSecret: number;
  readonly winnerId: string;
  readonly loserId: string;
  readonly by: 'hit' | 'quit' | 'silence';
  readonly ratings?: DuelRatings;
}

export interface GiveawayStarted extends GiveawayTerms {
  readonly kind: 'giveaway-started';
  readonly id: string;
  readonly range: Range;
  readonly guessLimit: number;
  readonly dueAt: number;
  readonly fingerprint: string;
}

export interface PlacedEntrant {
  readonly userId: string;
  /** Their closest guess. Earlier releases did not keep it for runners-up. */
  readonly guess?: number;
  /** A runner-up's name, if Discord gave it. A mention that does not ping can show as a raw id. */
  readonly name?: string;
}

export interface GiveawayWon extends Pick<GiveawayTerms, 'prize' | 'hostId'>, Proof {
  readonly kind: 'giveaway-won';
  readonly winners: readonly PlacedEntrant[];
  readonly runnersUp: readonly PlacedEntrant[];
  readonly isDrawnEarly?: boolean;
  readonly entrants?: number;
}

/** Says that a giveaway came back from a backup, and waits for staff. */
export interface GiveawayRestored extends Pick<GiveawayTerms, 'prize' | 'hostId'> {
  readonly kind: 'giveaway-restored';
  readonly callOffAt: number;
}

/** Tells a giveaway's channel that a winner's role was refused. */
export interface RoleNotGiven {
  readonly kind: 'role-not-given';
  readonly userId: string;
  readonly roleId: string;
  readonly obstacle: RoleObstacle;
}

export interface MatchEnded {
  readonly kind: 'match-ended';
  readonly why:
    | 'idle'
    | 'lapsed'
    | 'declined'
    | 'withdrawn'
    | 'stopped'
    | 'unplayable'
    | 'no-entrants'
    | 'all-left'
    | 'abandoned';
  readonly proof?: Proof;
}

/** Says whose turn it is, after an outage paused a duel. */
export interface DuelResumed extends DuelPosition {
  readonly kind: 'duel-resumed';
  readonly id: string;
}

export interface Named {
  readonly userId: string;
  readonly name: string;
}

export interface Digest extends Omit<DayResult, 'finishers'> {
  readonly kind: 'digest';
  readonly finishers: readonly (Finisher & Named)[];
  /** In the week's first digest, last week's top three in each mode. */
  readonly lastWeek: readonly ({ readonly mode: WeeklyMode } & RankedRow & Named)[];
  /** In the week's first digest, the champion who gets the role. The digest pings them. */
  readonly crowned?: { readonly userId: string; readonly roleId: string };
}

export type News =
  | Digest
  | RoundEnded
  | StandingRaceStarted
  | RaceWon
  | DuelWon
  | GiveawayStarted
  | GiveawayRestored
  | GiveawayWon
  | RoleNotGiven
  | MatchEnded
  | DuelResumed;

/** `forget` by any of these members drops the news. A giveaway's result concerns all entrants, so it is kept. */
export function membersIn(news: News): readonly string[] {
  switch (news.kind) {
    case 'round-ended':
    case 'role-not-given':
      return [news.userId];
    case 'race-won':
      return [news.winnerId];
    case 'duel-won':
      return [news.winnerId, news.loserId];
    case 'duel-resumed':
      return news.players;
    case 'standing-race-started':
    case 'giveaway-started':
    case 'giveaway-restored':
    case 'giveaway-won':
    case 'match-ended':
    case 'digest':
      return [];
  }
}

/** A message to be posted. It is saved together with its cause, and deleted once Discord has accepted it. */
export interface Notice {
  readonly guildId: string;
  /** The id of the game that it is about. */
  readonly id: string;
  readonly channelId: string;
  readonly news: News;
  /** The event that caused the notice. The bot first tries to deliver the notice as the reply to that event. */
  readonly eventId?: string;
  /** When the bot stops trying to post the notice. */
  readonly dueAt: number;
}

/** Whether members are waiting for this news. */
export const isUrgent = ({ kind }: News): boolean => kind !== 'digest';
