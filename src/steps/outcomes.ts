import type { Period, Row } from '../game/board.ts';
import type { Match } from '../game/match.ts';
import type { Range, Verdict } from '../game/range.ts';
import type { Recap } from '../game/recap.ts';
import type { Mode, Rules } from '../game/rules.ts';
import type { Stats } from '../game/stats.ts';
import type { FinishedRound, Guild } from '../store/records.ts';

/** All that may be told of an open round: there is no secret in it. */
export interface RoundSummary {
  readonly id: string;
  readonly channelId: string;
  readonly rules: Rules;
  readonly range: Range;
  readonly left: number;
}

/** Likewise for a race or a duel. */
export interface MatchSummary {
  readonly id: string;
  readonly mode: Match['mode'];
  readonly start: Range;
  readonly range: Range;
  readonly turn?: string;
}

export interface Place extends Row {
  readonly place: number;
  readonly name: string;
}

export interface ExportedPlace extends Place {
  readonly mode: Mode;
  readonly period: Period;
}

export type GuildSettings = Pick<Guild, 'allowedChannels' | 'timeZone' | 'language'>;

/** What every start card shows. */
export interface Opening {
  readonly fingerprint: string;
  readonly top: readonly Place[];
}

/** What checks a fingerprint, once the game is over. */
export interface Proof {
  readonly secret: number;
  readonly salt: string;
}

export interface Miss {
  readonly guess: number;
  readonly verdict: Verdict;
}

export interface RoundEnded {
  readonly kind: 'round-ended';
  readonly round: FinishedRound;
  readonly score: number;
  /** The guess that ended it. */
  readonly guess?: number;
  /** The place that this round took on its board. */
  readonly place?: number;
  /** After a daily round. */
  readonly streak?: number;
}

export interface RaceStanding {
  readonly wins: number;
  readonly place?: number;
}

export interface DuelRatings {
  readonly stake: number;
  readonly winnerRating: number;
  readonly loserRating: number;
}

export interface DuelWon extends Proof {
  readonly kind: 'duel-won';
  readonly winnerId: string;
  readonly loserId: string;
  readonly by: 'hit' | 'quit' | 'silence';
  readonly ratings?: DuelRatings;
}

export interface MatchEnded {
  readonly kind: 'match-ended';
  readonly why: 'idle' | 'lapsed' | 'declined' | 'withdrawn' | 'stopped';
  readonly proof?: Proof;
}

export type Refusal =
  | 'no-round'
  | 'not-your-round'
  | 'not-whole'
  | 'nothing-to-repeat'
  | 'no-recap'
  | 'no-weekly-board'
  | 'channel-busy'
  | 'race-has-no-quit'
  | 'duel-with-self'
  | 'duel-with-bot'
  | 'not-invited'
  | 'invitation-gone'
  | 'not-your-duel'
  | 'bad-time-zone'
  | 'too-many-channels'
  | 'no-channel-list'
  | 'no-match-to-stop'
  | 'no-round-to-stop';

export type Outcome =
  | ({ kind: 'round-started'; round: RoundSummary } & Opening)
  | { kind: 'round-status' | 'round-already-open' | 'round-free-miss'; round: RoundSummary }
  | ({ kind: 'round-miss'; round: RoundSummary } & Miss)
  | RoundEnded
  | { kind: 'daily-done'; zone: string }
  | { kind: 'duel-invited'; id: string; opponentId: string; dueAt: number }
  | ({ kind: 'race-started' | 'duel-started'; match: MatchSummary } & Opening)
  | { kind: 'match-status'; match: MatchSummary }
  | { kind: 'match-free-miss'; match: MatchSummary; why: 'outside' | 'out-of-turn' | 'not-whole' }
  | ({ kind: 'match-miss'; match: MatchSummary } & Miss)
  | ({ kind: 'race-won'; standing?: RaceStanding } & Proof)
  | DuelWon
  | MatchEnded
  | { kind: 'standings'; mode: Mode; period: Period; top: readonly Place[]; own?: Place; champion?: string }
  | {
      kind: 'stats';
      name: string;
      stats: Stats;
      streak: number;
      longestStreak: number;
      raceWins: number;
      rating?: number;
    }
  | { kind: 'recap'; round: FinishedRound; recap: Recap }
  | { kind: 'settings-saved'; settings: GuildSettings }
  | { kind: 'round-stopped' | 'member-removed'; userId: string }
  | { kind: 'match-stopped'; ended: MatchEnded }
  | { kind: 'boards-reset'; mode?: Mode }
  | { kind: 'exported'; places: readonly ExportedPlace[] }
  | { kind: 'wrong-channel'; allowedChannels: readonly string[] }
  | { kind: 'bad-max'; allowed: Range }
  | { kind: 'refused'; why: Refusal };

export type OutcomeOf<K extends Outcome['kind']> = Outcome & { kind: K };

/** An outcome that a channel should hear of, though nobody there asked. */
export interface Announcement {
  readonly channelId: string;
  readonly outcome: Outcome;
}

export const refused = (why: Refusal): Outcome => ({ kind: 'refused', why });

/** The game that an outcome tells of, if it still takes guesses. */
export function openGameIn(outcome: Outcome): RoundSummary | MatchSummary | undefined {
  if ('match' in outcome) return outcome.match;
  return 'round' in outcome && 'left' in outcome.round ? outcome.round : undefined;
}
