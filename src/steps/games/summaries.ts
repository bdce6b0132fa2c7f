import type { DuelPosition } from '../../game/duel.ts';
import { type Candidates, candidatesOf } from '../../game/liar.ts';
import type { Miss, Range } from '../../game/range.ts';
import { guessesLeft, missesOf } from '../../game/round.ts';
import type { Rules } from '../../game/rules.ts';
import type {
  Game,
  GameAddress,
  Invitation,
  OpenDuel,
  OpenGiveaway,
  OpenRace,
  OpenRound,
} from '../../records/games.ts';

// All that may be told of an open game. Views get nothing else, so they cannot give a secret away.

export interface RoundSummary extends GameAddress {
  readonly kind: 'round';
  readonly rules: Rules;
  readonly range: Range;
  readonly left: number;
  readonly misses: readonly Miss[];
  /** In a liar round. */
  readonly candidates?: Candidates;
}

export interface RaceSummary extends GameAddress {
  readonly kind: 'race';
  readonly start: Range;
  readonly range: Range;
}

export interface DuelSummary extends GameAddress, DuelPosition {
  readonly kind: 'duel';
}

/** As one entrant sees it. */
export interface GiveawaySummary extends GameAddress {
  readonly kind: 'giveaway';
  readonly range: Range;
  readonly left: number;
  readonly dueAt: number;
}

export type InvitationSummary = Invitation;

export type Summary = RoundSummary | RaceSummary | DuelSummary | GiveawaySummary | InvitationSummary;

export function roundSummary(round: OpenRound): RoundSummary {
  const { kind, id, channelId, rules, range } = round;
  const misses = missesOf(round);
  const candidates = rules.lieAmong ? candidatesOf(rules, misses) : undefined;
  return { kind, id, channelId, rules, range, left: guessesLeft(round), misses, candidates };
}

export function raceSummary({ kind, id, channelId, start, range }: OpenRace): RaceSummary {
  return { kind, id, channelId, start, range };
}

export function duelSummary({ kind, id, channelId, players, ranges, turn }: OpenDuel): DuelSummary {
  return { kind, id, channelId, players, ranges, turn };
}

export function giveawaySummary(
  { kind, id, channelId, range, guessLimit, dueAt }: OpenGiveaway,
  used: number,
): GiveawaySummary {
  return { kind, id, channelId, range, left: guessLimit - used, dueAt };
}

/** A giveaway's is not among these, as it differs by entrant. */
export function summaryOf(game: Exclude<Game, OpenGiveaway>): Summary {
  switch (game.kind) {
    case 'round':
      return roundSummary(game);
    case 'race':
      return raceSummary(game);
    case 'duel':
      return duelSummary(game);
    case 'invitation':
      return game;
  }
}
