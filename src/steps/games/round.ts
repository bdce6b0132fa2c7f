import { candidatesOf } from '../../game/liar.ts';
import type { Miss } from '../../game/range.ts';
import { type Ending, guessesLeft, missesOf, newRound, playGuess } from '../../game/round.ts';
import type { Rules } from '../../game/rules.ts';
import { hasSeen, withSeen } from '../../game/seen.ts';
import type { OpenRound } from '../../records/games.ts';
import type { RoundEnded } from '../../records/news.ts';
import { momentOf, refusalToStart } from '../guild.ts';
import { notePlaying } from '../members.ts';
import { notify } from '../notices.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import type { KindOf } from './kind.ts';
import { addressFrom, fingerprintOf, openAt, openingOf } from './opening.ts';
import type { RoundSummary } from './summaries.ts';
import { timeOutRound } from './time-outs.ts';

export const OFFER_MS = 60_000;

export const ROUND: KindOf<OpenRound> = {
  summary: (_scope, round) => roundSummary(round),
  mayQuit: () => true,
  quit: (scope, actor, round) => endRound(scope, actor, round, 'quit'),
  isUnplayed: ({ used }) => used === 0,

  hear({ tx }, { userId, eventId }, round) {
    if (hasSeen(round.seen, eventId)) return undefined;
    const heard = { ...round, seen: withSeen(round.seen, eventId) };
    tx.put('round', userId, heard);
    return heard;
  },

  guess: (scope, actor, round, reading) =>
    reading.kind === 'number'
      ? guessInRound(scope, actor, round, reading.value)
      : { kind: 'round-free-miss', round: roundSummary(round), why: 'not-whole' },
};

export const roundOf = ({ tx }: Scope, userId: string): OpenRound | undefined => tx.live('round', userId);

export async function beginRound(scope: Scope, actor: Actor, rules: Rules): Promise<Outcome> {
  await timeOutRound(scope, actor.userId);
  const refusal = refusalToStartRound(scope, actor);
  if (refusal) return refusal;
  const { dice } = scope.deps;
  const secret = dice.pick(rules.range);
  const lieAt = rules.lieAmong && dice.pick({ low: 1, high: rules.lieAmong });
  return openRound(scope, actor, {
    kind: 'round',
    ...newRound(rules, secret, lieAt),
    ...openAt(scope, addressFrom(actor), scope.deps.roundTimeoutMs),
    dailyOf: rules.mode === 'daily' ? momentOf(scope) : undefined,
  });
}

/** Goes on, in this channel, with a daily that was put aside. */
export async function takeUpDaily(scope: Scope, actor: Actor, daily: OpenRound): Promise<Outcome> {
  const refusal = refusalToStartRound(scope, actor);
  if (refusal) return refusal;
  const { channelId, eventId, userId } = actor;
  scope.tx.delete('aside', userId);
  return openRound(scope, actor, {
    ...daily,
    channelId,
    seen: [eventId],
    dueAt: scope.now + scope.deps.roundTimeoutMs,
  });
}

function refusalToStartRound(scope: Scope, actor: Actor): Outcome | undefined {
  const open = roundOf(scope, actor.userId);
  return open ? { kind: 'round-already-open', games: [roundSummary(open)] } : refusalToStart(scope, actor);
}

async function openRound(scope: Scope, actor: Actor, round: OpenRound): Promise<Outcome> {
  const { mode } = round.rules;
  scope.tx.put('round', actor.userId, round);
  scope.tx.delete('offer', actor.userId);
  scope.tx.delete('timeout', actor.userId);
  await notePlaying(scope, actor, mode);
  return { kind: 'round-started', round: roundSummary(round), ...(await openingOf(scope, mode, round)) };
}

async function guessInRound(scope: Scope, actor: Actor, open: OpenRound, guess: number): Promise<Outcome> {
  const step = playGuess(open, guess);
  const round = { ...open, ...step.round, dueAt: scope.now + scope.deps.roundTimeoutMs, wasDueAt: undefined };
  switch (step.result) {
    case 'free':
      return { kind: 'round-free-miss', round: roundSummary(round), why: 'outside' };
    case 'miss':
      scope.tx.put('round', actor.userId, round);
      return {
        kind: 'round-miss',
        round: roundSummary(round),
        fingerprint: fingerprintOf(round),
        guess,
        verdict: step.verdict,
      };
    case 'lost':
      return endRound(scope, actor, round, 'lost', { guess, verdict: step.verdict });
    default:
      return endRound(scope, actor, round, step.result);
  }
}

/** Ends a round on its player's move, and offers them another. */
async function endRound(
  scope: Scope,
  { userId, eventId }: Actor,
  round: OpenRound,
  ending: Ending,
  lastMiss?: Miss,
): Promise<RoundEnded> {
  const offer = { channelId: round.channelId, rules: round.rules, seen: [eventId], dueAt: scope.now + OFFER_MS };
  if (!round.dailyOf) scope.tx.put('offer', userId, offer);
  scope.tx.delete('round', userId);
  const ended = await scoreRound(scope, userId, round, ending);
  return notify(scope, round, { ...ended, lastMiss });
}

export function roundSummary(round: OpenRound): RoundSummary {
  const { kind, id, channelId, rules, range } = round;
  const misses = missesOf(round);
  const candidates = rules.lieAmong ? candidatesOf(rules, misses) : undefined;
  return { kind, id, channelId, rules, range, left: guessesLeft(round), misses, candidates };
}
