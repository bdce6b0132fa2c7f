import { weekOf } from '../../game/calendar.ts';
import { candidatesOf } from '../../game/liar.ts';
import type { ParsedNumber } from '../../game/parse.ts';
import type { Miss } from '../../game/range.ts';
import { type Ending, guessesLeft, missesOf, newRound, playGuess } from '../../game/round.ts';
import type { Rules } from '../../game/rules.ts';
import { hasSeen, withSeen } from '../../game/seen.ts';
import type { OpenRound, PausedDaily } from '../../records/games.ts';
import type { RoundEnded } from '../../records/news.ts';
import { endOfToday, refusalToStart, todayOf } from '../guild.ts';
import { hasBegunDaily, notePlaying } from '../members.ts';
import { dropNotices, notify } from '../notices.ts';
import type { FreeMissReason, Outcome } from '../outcomes.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import type { KindOf, Target } from './kind.ts';
import { addressFrom, fingerprintOf, openAt, openingOf } from './opening.ts';
import { afterFreeNumber, askWhichGame, choosingRound } from './side-by-side.ts';
import type { RoundSummary } from './summaries.ts';
import { timeOutRound } from './time-outs.ts';

export const OFFER_MS = 60_000;

export const ROUND: KindOf<OpenRound> = {
  summary: (_scope, round) => roundSummary(round),
  mayQuit: () => true,
  quit: quitRound,
  isUnplayed: ({ used }) => used === 0,

  markSeen({ tx }, { userId, eventId }, round) {
    if (hasSeen(round.seen, eventId)) return undefined;
    const updated = { ...round, seen: withSeen(round.seen, eventId) };
    tx.put('round', userId, updated);
    return updated;
  },

  guess: guessInRound,
};

export const roundOf = ({ tx }: Scope, userId: string): OpenRound | undefined => tx.live('round', userId);

export async function beginRound(scope: Scope, actor: Actor, rules: Rules): Promise<Outcome> {
  await timeOutRound(scope, actor.userId);
  const refusal = refusalToStartRound(scope, actor);
  if (refusal) return refusal;
  const { dice } = scope.deps;
  const today = todayOf(scope);
  const secret = dice.pick(rules.range);
  const lieAt = rules.lieAmong && dice.pick({ low: 1, high: rules.lieAmong });
  return openRound(scope, actor, {
    kind: 'round',
    ...newRound(rules, secret, lieAt),
    ...openAt(scope, addressFrom(actor), scope.deps.roundTimeoutMs),
    dailyOf: rules.mode === 'daily' ? today : undefined,
    week: weekOf(today),
  });
}

/** Resumes a paused daily in the actor's channel. */
export async function resumeDaily(scope: Scope, actor: Actor, { wasTold, ...daily }: PausedDaily): Promise<Outcome> {
  const refusal = refusalToStartRound(scope, actor);
  if (refusal) return refusal;
  const { channelId, eventId, userId } = actor;
  scope.tx.delete('aside', userId);
  return openRound(scope, actor, {
    ...daily,
    dueAt: fullTimeFrom(scope),
    channelId,
    seen: [eventId],
  });
}

function refusalToStartRound(scope: Scope, actor: Actor): Outcome | undefined {
  const open = roundOf(scope, actor.userId);
  return open ? { kind: 'round-already-open', status: { games: [roundSummary(open)] } } : refusalToStart(scope, actor);
}

async function openRound(scope: Scope, actor: Actor, round: OpenRound): Promise<Outcome> {
  const { mode } = round.rules;
  scope.tx.put('round', actor.userId, choosingRound(scope, round));
  scope.tx.delete('offer', actor.userId);
  scope.tx.delete('timeout', actor.userId);
  await notePlaying(scope, actor, mode);
  const match = scope.tx.live('match', round.channelId);
  const isBehindDuel = match?.kind === 'duel' && match.players.includes(actor.userId);
  return {
    kind: 'round-started',
    round: roundSummary(round),
    isBehindDuel,
    dayEndsAt: dayEndOf(scope, round),
    ...(await openingOf(scope, mode, round)),
  };
}

/** Any guess, even a free one, gives a round its full time again. */
const fullTimeFrom = ({ now, deps }: Scope): number => now + deps.roundTimeoutMs;

async function guessInRound(
  scope: Scope,
  actor: Actor,
  target: Target<OpenRound>,
  parsed: ParsedNumber,
): Promise<Outcome> {
  const { game, other, isInGracePeriod, unchosenRace } = target;
  const renewed = { ...game, dueAt: fullTimeFrom(scope) };
  const round = choosingRound(scope, renewed);
  const isNamed = other !== undefined;
  const free = (why: FreeMissReason, saved = round): Outcome => {
    scope.tx.put('round', actor.userId, saved);
    return { kind: 'round-free-miss', round: roundSummary(saved), why, isNamed };
  };
  if (parsed.kind !== 'number') return free('not-whole', renewed);
  const guess = parsed.value;
  if (unchosenRace) return askWhichGame(scope, actor, game, unchosenRace, guess);
  if (isInGracePeriod) return free('spared', afterFreeNumber(renewed, actor.channelId));

  const step = playGuess(round, guess);
  const next = { ...round, ...step.round };
  switch (step.result) {
    case 'free':
      return free('outside');
    case 'quit':
      return other ? free('outside') : quitRound(scope, actor, round);
    case 'strayed':
      return other || mayBeMisdirected(scope, actor, round) ? free('outside') : endRound(scope, actor, next, 'strayed');
    case 'miss': {
      scope.tx.put('round', actor.userId, next);
      const { verdict } = step;
      return {
        kind: 'round-miss',
        round: roundSummary(next),
        fingerprint: fingerprintOf(next),
        guess,
        verdict,
        isNamed,
      };
    }
    case 'lost':
      return endRound(scope, actor, next, 'lost', { guess, verdict: step.verdict });
    case 'won':
      return endRound(scope, actor, next, 'won');
  }
}

/** Whether a number may be meant for another game: it was sent in another channel, or one with a race or giveaway. */
function mayBeMisdirected({ tx }: Scope, { channelId }: Actor, round: OpenRound): boolean {
  const kind = tx.live('standing', channelId) ? 'race' : tx.live('match', channelId)?.kind;
  return channelId !== round.channelId || kind === 'race' || kind === 'giveaway';
}

/** Quitting a daily needs confirmation, because a daily cannot be replayed and quitting breaks the streak. */
function quitRound(scope: Scope, actor: Actor, round: OpenRound): Awaitable<Outcome> {
  return round.dailyOf
    ? { kind: 'daily-quit-asked', round: roundSummary(round) }
    : endRound(scope, actor, round, 'quit');
}

/** Ends and scores a round after its player's move. Unless it was a daily, the player is offered another. */
export async function endRound(
  scope: Scope,
  { userId, eventId, channelId }: Actor,
  round: OpenRound,
  ending: Ending,
  lastMiss?: Miss,
): Promise<RoundEnded> {
  const offer = { channelId: round.channelId, rules: round.rules, seen: [eventId], dueAt: scope.now + OFFER_MS };
  if (!round.dailyOf) scope.tx.put('offer', userId, offer);
  scope.tx.delete('round', userId);
  const ended = await scoreRound(scope, userId, round, ending);
  const offersDaily = !(await hasBegunDaily(scope, userId));
  const isFromElsewhere = channelId !== round.channelId;
  // Otherwise a member could pile up results in a channel where the bot cannot post.
  if (isFromElsewhere)
    dropNotices(
      scope,
      ({ news }) => news.kind === 'round-ended' && news.userId === userId && news.isFromElsewhere === true,
    );
  return notify(scope, round, { ...ended, isFromElsewhere, lastMiss, offersDaily, dayEndsAt: dayEndOf(scope, round) });
}

/** When today ends, if the round is today's daily. */
const dayEndOf = (scope: Scope, { dailyOf }: OpenRound): number | undefined =>
  dailyOf && dailyOf === todayOf(scope) ? endOfToday(scope) : undefined;

function roundSummary(round: OpenRound): RoundSummary {
  const { kind, id, channelId, rules, range } = round;
  const misses = missesOf(round);
  const candidates = rules.lieAmong ? candidatesOf(rules, misses) : undefined;
  return { kind, id, channelId, rules, range, left: guessesLeft(round), misses, candidates };
}
