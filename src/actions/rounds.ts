import { verdictOn } from '../game/range.ts';
import { type Ending, guessesLeft, newRound, playGuess } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import type { OpenRound } from '../store/records.ts';
import { barredHere, momentOf } from './guild.ts';
import { notePlaying } from './members.ts';
import { fingerprintOf, newGame } from './opening.ts';
import type { Outcome, RoundEnded, RoundSummary } from './outcomes.ts';
import { finishRound } from './scoring.ts';
import { topOf } from './standings.ts';
import type { Actor, Turn } from './turn.ts';

const OFFER_MS = 60_000;

export function summaryOf(round: OpenRound): RoundSummary {
  const { id, channelId, rules, range } = round;
  return { id, channelId, rules, range, left: guessesLeft(round) };
}

/** The member's open round. One that has timed out is scored here, so nothing depends on a timer. */
export async function openRoundOf(turn: Turn, userId: string): Promise<OpenRound | undefined> {
  const round = turn.tx.live('round', userId);
  if (!round || round.dueAt > turn.now) return round;
  await finishRound(turn, userId, round, 'timed-out');
  return undefined;
}

export async function beginRound(turn: Turn, actor: Actor, rules: Rules): Promise<Outcome> {
  const { tx, deps } = turn;
  const open = await openRoundOf(turn, actor.userId);
  if (open) return { kind: 'round-already-open', round: summaryOf(open) };
  const barred = barredHere(turn, actor);
  if (barred) return barred;

  const game = newGame(turn, actor, rules.range, deps.roundTimeoutMs);
  const dailyOf = rules.mode === 'daily' ? momentOf(turn) : undefined;
  const round: OpenRound = { ...newRound(rules, game.secret), ...game, dailyOf };
  tx.put('round', actor.userId, round);
  tx.delete('offer', actor.userId);
  await notePlaying(turn, actor, rules.mode);
  const top = await topOf(turn, rules.mode);
  return { kind: 'round-started', round: summaryOf(round), fingerprint: fingerprintOf(round), top };
}

export async function guessInRound(turn: Turn, actor: Actor, open: OpenRound, guess: number): Promise<Outcome> {
  const step = playGuess(open, guess);
  const round = { ...open, ...step.round };
  switch (step.result) {
    case 'free':
      return { kind: 'round-free-miss', round: summaryOf(round) };
    case 'miss':
      turn.tx.put('round', actor.userId, { ...round, dueAt: turn.now + turn.deps.roundTimeoutMs });
      return { kind: 'round-miss', round: summaryOf(round), guess, verdict: verdictOn(guess, round.secret) };
    default:
      return { ...(await endRound(turn, actor, round, step.result)), guess };
  }
}

/** Ends a round on its player's move, and offers them another. */
export function endRound(turn: Turn, actor: Actor, round: OpenRound, ending: Ending): Promise<RoundEnded> {
  const { userId, channelId, eventId } = actor;
  const offer = { channelId, rules: round.rules, seen: [eventId], dueAt: turn.now + OFFER_MS };
  if (!round.dailyOf) turn.tx.put('offer', userId, offer);
  return finishRound(turn, userId, round, ending);
}
