import type { Miss } from '../game/range.ts';
import { type Ending, newRound, playGuess } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import type { OpenRound } from '../store/records.ts';
import { hasRunOut } from './deadlines.ts';
import { barredHere, momentOf } from './guild.ts';
import { notePlaying } from './members.ts';
import { notify } from './notices.ts';
import { addressFrom, openAt, openingOf } from './opening.ts';
import type { Outcome, RoundEnded } from './outcomes.ts';
import type { Actor, Scope } from './scope.ts';
import { finishRound } from './scoring.ts';
import { roundSummary } from './summaries.ts';

export const OFFER_MS = 60_000;

export const roundOf = ({ tx }: Scope, userId: string): OpenRound | undefined => tx.live('round', userId);

/** Scores the member's round if its time has run out, so that no move depends on when the tick comes. */
export async function timeOutRound(scope: Scope, userId: string): Promise<void> {
  const round = roundOf(scope, userId);
  if (round && hasRunOut(scope, round)) await finishRound(scope, userId, round, 'timed-out');
}

export async function beginRound(scope: Scope, actor: Actor, rules: Rules): Promise<Outcome> {
  const { tx, deps } = scope;
  await timeOutRound(scope, actor.userId);
  const open = roundOf(scope, actor.userId);
  if (open) return { kind: 'round-already-open', games: [roundSummary(open)] };
  const barred = barredHere(scope, actor);
  if (barred) return barred;

  const round: OpenRound = {
    kind: 'round',
    ...newRound(rules, deps.dice.pick(rules.range)),
    ...openAt(scope, addressFrom(actor), deps.roundTimeoutMs),
    dailyOf: rules.mode === 'daily' ? momentOf(scope) : undefined,
  };
  tx.put('round', actor.userId, round);
  tx.delete('offer', actor.userId);
  await notePlaying(scope, actor, rules.mode);
  return { kind: 'round-started', round: roundSummary(round), ...(await openingOf(scope, rules.mode, round)) };
}

export async function guessInRound(scope: Scope, actor: Actor, open: OpenRound, guess: number): Promise<Outcome> {
  const step = playGuess(open, guess);
  const round = { ...open, ...step.round, dueAt: scope.now + scope.deps.roundTimeoutMs, wasDueAt: undefined };
  switch (step.result) {
    case 'free':
      return { kind: 'round-free-miss', round: roundSummary(round) };
    case 'miss':
      scope.tx.put('round', actor.userId, round);
      return { kind: 'round-miss', round: roundSummary(round), guess, verdict: step.verdict };
    case 'lost':
      return endRound(scope, actor, round, 'lost', { guess, verdict: step.verdict });
    default:
      return endRound(scope, actor, round, step.result);
  }
}

/** Ends a round on its player's move, and offers them another. */
export async function endRound(
  scope: Scope,
  { userId, channelId, eventId }: Actor,
  round: OpenRound,
  ending: Ending,
  lastMiss?: Miss,
): Promise<RoundEnded> {
  const offer = { channelId, rules: round.rules, seen: [eventId], dueAt: scope.now + OFFER_MS };
  if (!round.dailyOf) scope.tx.put('offer', userId, offer);
  const ended = await finishRound(scope, userId, round, ending);
  return notify(scope, { id: round.id, channelId }, { ...ended, lastMiss });
}
