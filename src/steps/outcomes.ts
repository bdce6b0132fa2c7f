import type { Period, RankedRow } from '../game/board.ts';
import type { Miss, Range } from '../game/range.ts';
import type { Recap } from '../game/recap.ts';
import type { Mode } from '../game/rules.ts';
import type { Stats } from '../game/stats.ts';
import type { MustWin } from '../game/streaks.ts';
import type { FinishedRound, Invitation, OpenMatch } from '../records/games.ts';
import type { ChampionRole, Guild } from '../records/guild.ts';
import type { LogLine } from '../records/log.ts';
import type { News } from '../records/news.ts';
import type { PendingRoleChange } from '../records/role-changes.ts';
import type { DuelSummary, GiveawaySummary, RaceSummary, RoundSummary, Summary } from './games/summaries.ts';

export interface Place extends RankedRow {
  readonly name: string;
}

export interface ExportedPlace extends Place {
  readonly mode: Mode;
  readonly period: Period;
}

export interface BoardPage {
  readonly mode: Mode;
  readonly period: Period;
  /** How many rows come before the next page, if there is one. */
  readonly nextPageAfter: number | undefined;
}

/** The top five of a board, and the caller's own place if it is lower. */
export interface Ranking {
  readonly top: readonly Place[];
  readonly own?: RankedRow;
}

export interface Standings extends BoardPage, Ranking {
  readonly kind: 'standings';
  /** This week's board, which is shown as well if no period was chosen. */
  readonly week?: Ranking;
  /** The name of last week's champion. */
  readonly champion?: string;
  /** The role that this mode's champion gets. */
  readonly roleId?: string;
}

export interface GuildSettings
  extends Pick<Guild, 'allowedChannels' | 'timeZone' | 'language' | 'digestChannelId' | 'champion'> {
  readonly standingRaces: readonly { readonly channelId: string; readonly max: number }[];
  readonly owedRoles: readonly PendingRoleChange[];
}

/** What every start card shows. Only a round's card has the optional remarks. */
export interface Opening {
  readonly fingerprint: string;
  readonly period: Period;
  readonly top: readonly Place[];
  readonly isBesideRace?: boolean;
  /** The player has used this week's rounds in this mode. */
  readonly willNotCount?: boolean;
  readonly mustWin?: MustWin;
}

/** A member's open games, and related facts for the status message. */
export interface Status {
  readonly games: readonly Summary[];
  readonly hasIdleDaily?: boolean;
  /** The member has not begun today's daily. */
  readonly isDailyUnplayed?: boolean;
  readonly mustWin?: MustWin;
  readonly timedOut?: FinishedRound;
  /** The channel is between two standing races. */
  readonly isRaceComing?: boolean;
  /** This is set after `/guess quit`, and lists the kinds of the member's games that cannot be given up. */
  readonly cannotQuit?: readonly Summary['kind'][];
}

/** Why a number did not cost a guess. */
export type FreeMissReason = 'outside' | 'not-whole' | 'paused';

/** What a miss adds when a race shares its channel with a giveaway or with the guesser's round. */
interface Remarks {
  /** The miss says which game took the guess. */
  readonly namesItsGame?: boolean;
  readonly hasPausedRound?: boolean;
}

export type NotEnteredReason = 'outside' | 'repeat' | 'not-whole' | 'late' | 'over-limit' | 'role-missing';

export type Refusal =
  | 'no-round'
  | 'not-your-round'
  | 'game-over'
  | 'not-here'
  | 'nothing-paused'
  | 'no-more-places'
  | 'nothing-to-repeat'
  | 'no-recap'
  | 'nothing-to-recap'
  | 'no-weekly-board'
  | `channel-has-${OpenMatch['kind'] | 'giveaway'}`
  | 'channel-standing'
  | 'too-many-standing'
  | 'nothing-to-quit'
  | 'own-giveaway'
  | 'bad-prize'
  | 'being-drawn'
  | 'host-only'
  | 'cannot-reopen'
  | 'role-is-prize'
  | 'role-is-champions'
  | 'duel-with-self'
  | 'duel-with-bot'
  | 'already-inviting'
  | 'not-invited'
  | 'invitation-gone'
  | 'not-your-duel'
  | 'own-duel'
  | 'bad-time-zone'
  | 'offset-time-zone'
  | 'blocked'
  | 'muted'
  | 'opponent-blocked'
  | 'opponent-absent'
  | 'not-blocked'
  | 'too-many-channels'
  | 'no-channel-list'
  | 'no-match-to-stop'
  | 'no-round-to-stop';

type DoneToMember =
  | 'round-stopped'
  | 'invitation-stopped'
  | 'member-removed'
  | 'member-blocked'
  | 'member-unblocked'
  | 'member-erased'
  | 'nothing-to-erase';

/** Each kind is also a metric label, so do not rename one. `daily-aside` answers a number for an idle daily. */
export type Outcome =
  | News
  | ({ kind: 'round-started'; round: RoundSummary; dayEndsAt?: number } & Opening)
  | ({ kind: 'round-free-miss'; round: RoundSummary; why: FreeMissReason } & Remarks)
  | { kind: 'guess-form'; game: Exclude<Summary, Invitation>; eventId: string }
  | ({ kind: 'round-miss'; round: RoundSummary; fingerprint: string } & Miss & Remarks)
  | { kind: 'round-timed-out'; round: FinishedRound }
  | { kind: 'daily-aside' }
  | { kind: 'daily-quit-asked'; round: RoundSummary }
  | { kind: 'daily-done'; nextAt: number }
  | { kind: 'duel-invited'; invitation: Invitation }
  | { kind: 'invitation-too-soon' | 'race-too-soon'; until: number }
  | ({ kind: 'race-started'; match: RaceSummary } & Opening)
  | ({ kind: 'duel-started'; match: DuelSummary; isRated: boolean } & Opening)
  | ({
      kind: 'match-free-miss';
      match: RaceSummary | DuelSummary;
      why: 'outside' | 'out-of-turn' | 'not-whole';
    } & Remarks)
  | ({ kind: 'match-miss'; match: RaceSummary | DuelSummary } & Miss & Remarks)
  // Every accepted guess has this kind, because a correct guess must look like a miss until the draw.
  | { kind: 'giveaway-miss'; match: GiveawaySummary; guess: number }
  | { kind: 'giveaway-free-miss'; match: GiveawaySummary; why: NotEnteredReason }
  | { kind: 'giveaway-button-only'; id: string; isOpen: boolean }
  | { kind: 'round-status' | 'match-status' | 'round-already-open' | 'quit-unclear'; status: Status }
  | Standings
  | ({ kind: 'more-places'; places: readonly Place[] } & BoardPage)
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
  | { kind: 'settings-saved'; settings: GuildSettings; dayEndsAt?: number; champion?: 'off' | 'unannounced' }
  | { kind: 'champion-shown'; champion: ChampionRole | undefined }
  | { kind: DoneToMember; userId: string }
  | { kind: 'blocked-list'; userIds: readonly string[] }
  | { kind: 'log'; entries: readonly LogLine[] }
  | { kind: 'match-stopped' | 'giveaway-closed' | 'giveaway-reopened' | 'forgotten' }
  | { kind: 'giveaway-stop-asked'; giveaway: GiveawaySummary; match: Pick<OpenMatch, 'kind' | 'id'> | undefined }
  | { kind: 'forget-asked'; giveawayChannelIds: readonly string[]; roleIds: readonly string[] }
  | { kind: 'boards-reset'; mode?: Mode }
  | { kind: 'exported'; places: readonly ExportedPlace[] }
  | { kind: 'wrong-channel'; allowedChannels: readonly string[] }
  | { kind: 'bad-max'; allowed: Range; option?: string }
  | { kind: 'refused'; why: Refusal; status?: Status };

export type OutcomeOf<K extends Outcome['kind']> = Outcome & { kind: K };

export const refused = (why: Refusal): Outcome => ({ kind: 'refused', why });

/** The open round, race or duel that an outcome is about. A giveaway's guesses are never shown in a channel. */
export function openGameIn(outcome: Outcome): RoundSummary | RaceSummary | DuelSummary | undefined {
  switch (outcome.kind) {
    case 'round-started':
    case 'round-miss':
    case 'round-free-miss':
    case 'daily-quit-asked':
      return outcome.round;
    case 'race-started':
    case 'duel-started':
    case 'match-miss':
    case 'match-free-miss':
      return outcome.match;
    default:
      return undefined;
  }
}

/** The game that a move changed and left open. A free guess in a round counts, because it renews the round's time. */
export function gameChangedBy(outcome: Outcome): Summary | undefined {
  if (outcome.kind === 'duel-invited') return outcome.invitation;
  return outcome.kind === 'match-free-miss' ? undefined : openGameIn(outcome);
}
