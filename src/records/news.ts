import type { DayResult, Finisher } from '../game/daily-results.ts';
import type { DuelPosition } from '../game/duel.ts';
import type { Miss, Range } from '../game/range.ts';
import type { PresetMode } from '../game/rules.ts';
import type { FinishedRound, GiveawayTerms } from './games.ts';
import type { RoleObstacle } from './role-changes.ts';

// What a notice can tell. These are stored, so a change to one needs a migration like any other.

/** What checks a fingerprint, once the game is over. */
export interface Proof {
  readonly secret: number;
  readonly lieAt?: number;
  /** In a duel, the opponent's. The first is the challenger's. */
  readonly otherSecret?: number;
  readonly salt: string;
}

export interface RoundEnded {
  readonly kind: 'round-ended';
  readonly userId: string;
  readonly round: FinishedRound;
  readonly score: number;
  /** The miss that lost it. */
  readonly lastMiss?: Miss;
  /** The place that this round took on its board. */
  readonly place?: number;
  /** Its player has not had today's daily. */
  readonly offersDaily?: boolean;
  /** After a daily round. */
  readonly streak?: number;
  /** The member's week so far, if this round counted for it. */
  readonly week?: { readonly score: number; readonly rounds: number };
  /** Why it did not, in a mode that has a weekly board. */
  readonly notCounted?: 'rounds-used' | 'last-week';
}

export interface RaceRecord {
  readonly wins: number;
  readonly place?: number;
}

export interface RaceWon extends Proof {
  readonly kind: 'race-won';
  readonly winnerId: string;
  readonly record?: RaceRecord;
  /** The top of the range, where members may start the same race again. */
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
  /** The winner's. */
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

/** Says whose turn it is, after a fault of ours paused a duel. */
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
  readonly champions: readonly ({ readonly mode: PresetMode } & Named)[];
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

/** The members whose `forget` drops this news. A giveaway's result concerns every entrant, so it is always posted. */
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

/** Something that a channel is owed. It is saved with what caused it, and deleted once Discord has taken it. */
export interface Notice {
  readonly channelId: string;
  readonly news: News;
  /** The event that caused it, whose reply is the first way to deliver it. */
  readonly eventId?: string;
  /** When it is given up. */
  readonly dueAt: number;
}

/** Whether anyone is waiting to hear it. */
export const isUrgent = ({ kind }: News): boolean => kind !== 'digest';
