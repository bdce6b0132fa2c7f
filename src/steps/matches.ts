import { type Duel, isInvitation, playMatchGuess, rivalOf } from '../game/match.ts';
import { verdictOn } from '../game/range.ts';
import type { Open, OpenMatch } from '../store/records.ts';
import { barredHere } from './guild.ts';
import { notePlaying } from './members.ts';
import { type DuelWon, type MatchEnded, type MatchSummary, type Outcome, refused } from './outcomes.ts';
import type { Actor, Deps, Scope } from './scope.ts';
import { scoreDuel, scoreRace } from './scoring.ts';

export const TURN_MS = 60_000;

export function matchSummaryOf(match: OpenMatch): MatchSummary {
  const { id, mode, start, range } = match;
  return { id, mode, start, range, turn: match.mode === 'duel' ? match.turn : undefined };
}

/** One that is past its deadline takes no more moves, and is left for the tick to end and announce. */
export function openMatchIn({ tx, now }: Scope, channelId: string): OpenMatch | undefined {
  const match = tx.live('match', channelId);
  return match && match.dueAt > now ? match : undefined;
}

/** The refusal to start a match here, if there is one. */
export function matchBarredHere(scope: Scope, actor: Actor): Outcome | undefined {
  return scope.tx.live('match', actor.channelId) ? refused('channel-busy') : barredHere(scope, actor);
}

/** The channel's match as last saved. */
export function peekMatch({ store }: Deps, { guildId, channelId }: Actor): MatchSummary | undefined {
  const match = store.peek(guildId, 'match', channelId);
  return match && matchSummaryOf(match);
}

export async function guessInMatch(scope: Scope, actor: Actor, open: OpenMatch, guess: number): Promise<Outcome> {
  const { result, match } = playMatchGuess(open, actor.userId, guess);
  await notePlaying(scope, actor, match.mode);
  switch (result) {
    case 'out-of-turn':
    case 'outside':
      if (match !== open) scope.tx.put('match', match.channelId, match);
      return { kind: 'match-free-miss', match: matchSummaryOf(match), why: result };
    case 'miss': {
      const dueAt = scope.now + (match.mode === 'duel' ? TURN_MS : scope.deps.roundTimeoutMs);
      scope.tx.put('match', match.channelId, { ...match, dueAt });
      return { kind: 'match-miss', match: matchSummaryOf(match), guess, verdict: verdictOn(guess, match.secret) };
    }
    case 'won': {
      if (match.mode === 'duel') return winDuel(scope, match, actor.userId, 'hit');
      const { secret, salt } = match;
      scope.tx.delete('match', match.channelId);
      return { kind: 'race-won', secret, salt, standing: await scoreRace(scope, match, actor.userId) };
    }
  }
}

export async function winDuel(scope: Scope, duel: Duel & Open, winnerId: string, by: DuelWon['by']): Promise<DuelWon> {
  const { secret, salt } = duel;
  const loserId = rivalOf(duel.players, winnerId);
  scope.tx.delete('match', duel.channelId);
  return { kind: 'duel-won', winnerId, loserId, by, secret, salt, ratings: await scoreDuel(scope, winnerId, loserId) };
}

/** Ends a match with no winner and no score. */
export function callOff({ tx }: Scope, match: OpenMatch, why: MatchEnded['why']): MatchEnded {
  tx.delete('match', match.channelId);
  const proof = isInvitation(match) ? undefined : { secret: match.secret, salt: match.salt };
  return { kind: 'match-ended', why, proof };
}

export async function expireMatch(scope: Scope, match: OpenMatch): Promise<Outcome> {
  if (match.mode === 'race') return callOff(scope, match, 'idle');
  if (match.turn === undefined) return callOff(scope, match, 'lapsed');
  return winDuel(scope, match, rivalOf(match.players, match.turn), 'silence');
}
