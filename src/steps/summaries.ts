import type { DuelPosition } from '../game/duel.ts';
import { type Candidates, candidatesOf } from '../game/liar.ts';
import type { Miss, Range } from '../game/range.ts';
import { guessesLeft, missesOf } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import type { Game, GameAddress, Invitation, OpenDuel, OpenRace, OpenRound } from '../store/records.ts';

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

export type InvitationSummary = Invitation;

export type Summary = RoundSummary | RaceSummary | DuelSummary | InvitationSummary;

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

export function summaryOf(game: Game): Summary {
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
