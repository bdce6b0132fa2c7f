import { verdictOn } from '../game/range.ts';
import { type Ending, guessesLeft, newRound, playGuess } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import type { OpenRound } from '../store/records.ts';
import { barredHere, momentOf } from './guild.ts';
import { notePlaying } from './members.ts';
import { newGame, openingOf } from './opening.ts';
import type { Outcome, RoundEnded, RoundSummary } from './outcomes.ts';
import type { Actor, Scope } from './scope.ts';
import { finishRound } from './scoring.ts';

const OFFER_MS = 60_000;

export function summaryOf(round: OpenRound): RoundSummary {
  const { id, channelId, rules, range } = round;
  return { id, channelId, rules, range, left: guessesLeft(round) };
}

/** The member's open round. One that has timed out is scored here, so nothing depends on a timer. */
export async function openRoundOf(scope: Scope, userId: string): Promise<OpenRound | undefined> {
  const round = scope.tx.live('round', userId);
  if (!round || round.dueAt > scope.now) return round;
  await finishRound(scope, userId, round, 'timed-out');
  return undefined;
}

export async function beginRound(scope: Scope, actor: Actor, rules: Rules): Promise<Outcome> {
  const { tx, deps } = scope;
  const open = await openRoundOf(scope, actor.userId);
  if (open) return { kind: 'round-already-open', round: summaryOf(open) };
  const barred = barredHere(scope, actor);
  if (barred) return barred;

  const game = newGame(scope, actor, rules.range, deps.roundTimeoutMs);
  const dailyOf = rules.mode === 'daily' ? momentOf(scope) : undefined;
  const round: OpenRound = { ...newRound(rules, game.secret), ...game, dailyOf };
  tx.put('round', actor.userId, round);
  tx.delete('offer', actor.userId);
  await notePlaying(scope, actor, rules.mode);
  return { kind: 'round-started', round: summaryOf(round), ...(await openingOf(scope, rules.mode, round)) };
}

export async function guessInRound(scope: Scope, actor: Actor, open: OpenRound, guess: number): Promise<Outcome> {
  const step = playGuess(open, guess);
  const round = { ...open, ...step.round };
  switch (step.result) {
    case 'free':
      return { kind: 'round-free-miss', round: summaryOf(round) };
    case 'miss':
      scope.tx.put('round', actor.userId, { ...round, dueAt: scope.now + scope.deps.roundTimeoutMs });
      return { kind: 'round-miss', round: summaryOf(round), guess, verdict: verdictOn(guess, round.secret) };
    default:
      return { ...(await endRound(scope, actor, round, step.result)), guess };
  }
}

/** Ends a round on its player's move, and offers them another. */
export function endRound(scope: Scope, actor: Actor, round: OpenRound, ending: Ending): Promise<RoundEnded> {
  const { userId, channelId, eventId } = actor;
  const offer = { channelId, rules: round.rules, seen: [eventId], dueAt: scope.now + OFFER_MS };
  if (!round.dailyOf) scope.tx.put('offer', userId, offer);
  return finishRound(scope, userId, round, ending);
}
