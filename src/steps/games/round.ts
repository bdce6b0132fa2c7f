import { WEEKLY_ROUNDS } from '../../game/board.ts';
import { weekOf } from '../../game/calendar.ts';
import { candidatesOf } from '../../game/liar.ts';
import type { ParsedNumber } from '../../game/parse.ts';
import type { Miss } from '../../game/range.ts';
import { type Ending, guessesLeft, missesOf, newRound, playGuess } from '../../game/round.ts';
import { isPreset, type Rules } from '../../game/rules.ts';
import type { IdleDaily, OpenRound } from '../../records/games.ts';
import type { RoundEnded } from '../../records/news.ts';
import { streakOf, weeklyTallyOf } from '../boards.ts';
import { endOfToday, refusalToStart, todayOf } from '../guild.ts';
import { hasBegunDaily, notePlaying } from '../members.ts';
import { dropNotices, saveNotice } from '../notices.ts';
import type { FreeMissReason, Outcome } from '../outcomes.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import { scoreRound } from '../scoring.ts';
import type { KindOf } from './kind.ts';
import { addressFrom, fingerprintOf, openAt, openingOf } from './opening.ts';
import type { RoundSummary } from './summaries.ts';
import { timeOutRound } from './time-outs.ts';
import { situationOf } from './which-game.ts';

export const OFFER_MS = 60_000;

export const ROUND: KindOf<OpenRound> = {
  summary: roundSummary,
  mayQuit: () => true,
  quit: quitRound,
  isUnplayed: ({ used }) => used === 0,

  guess: guessInRound,
};

export const roundOf = ({ tx }: Scope, userId: string): OpenRound | undefined => tx.live('round', userId);

export async function beginRound(scope: Scope, actor: Actor, rules: Rules): Promise<Outcome> {
  await timeOutRound(scope, actor.userId);
  const open = roundOf(scope, actor.userId);
  const refusal = open ? alreadyOpen(open) : refusalToStart(scope, actor);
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

export const alreadyOpen = (round: OpenRound): Outcome => ({
  kind: 'round-already-open',
  status: { games: [roundSummary(round)] },
});

/** Ends the pause of the actor's round or idle daily, and moves it to their channel. */
export async function continueRound(
  scope: Scope,
  actor: Actor,
  { wasTold, ...paused }: OpenRound & Partial<IdleDaily>,
): Promise<Outcome> {
  const refusal = refusalToStart(scope, actor);
  if (refusal) return refusal;
  const { channelId, eventId, userId } = actor;
  if (!roundOf(scope, userId)) scope.tx.delete('idleDaily', userId);
  return openRound(scope, actor, { ...paused, dueAt: fullTimeFrom(scope), channelId, seen: [eventId] });
}

/** Makes an idle daily its player's open round, because they have pressed one of its buttons. It stays paused. */
export function reopenIdleDaily(
  scope: Scope,
  { userId, channelId }: Actor,
  { wasTold, ...daily }: IdleDaily,
): OpenRound {
  // The daily has no channel if its own has been deleted.
  const round = { ...daily, channelId: daily.channelId || channelId, dueAt: fullTimeFrom(scope), isPaused: true };
  scope.tx.delete('idleDaily', userId);
  saveAsOpenRound(scope, userId, round);
  return round;
}

function saveAsOpenRound({ tx }: Scope, userId: string, round: OpenRound): void {
  tx.put('round', userId, round);
  tx.delete('offer', userId);
  tx.delete('timedOut', userId);
}

async function openRound(scope: Scope, actor: Actor, opened: OpenRound): Promise<Outcome> {
  const { mode } = opened.rules;
  const { duel, race } = situationOf(scope.tx, actor, scope.tx.live('match', actor.channelId), scope.now);
  const round = { ...opened, isPaused: duel !== undefined };
  saveAsOpenRound(scope, actor.userId, round);
  await notePlaying(scope, actor, mode);
  return {
    kind: 'round-started',
    round: roundSummary(round),
    isBesideRace: race !== undefined,
    willNotCount: isPreset(mode) && (await weeklyTallyOf(scope, actor.userId, `${mode}-week`)).rounds >= WEEKLY_ROUNDS,
    mustWin: mode === 'daily' ? (await streakOf(scope, actor.userId)).mustWin : undefined,
    dayEndsAt: dayEndOf(scope, round),
    ...(await openingOf(scope, mode, round)),
  };
}

/** Any guess, even a free one, gives a round its full time again. */
const fullTimeFrom = ({ now, deps }: Scope): number => now + deps.roundTimeoutMs;

/** Answers a number that costs the round no guess. */
export function freeGuess(scope: Scope, { userId }: Actor, round: OpenRound, why: FreeMissReason): Outcome {
  scope.tx.put('round', userId, { ...round, dueAt: fullTimeFrom(scope) });
  return { kind: 'round-free-miss', round: roundSummary(round), why, namesItsGame: isBesideRace(scope, round) };
}

const isBesideRace = ({ tx }: Scope, { channelId }: OpenRound): boolean =>
  tx.live('match', channelId)?.kind === 'race' || tx.live('standing', channelId) !== undefined;

async function guessInRound(scope: Scope, actor: Actor, round: OpenRound, parsed: ParsedNumber): Promise<Outcome> {
  if (parsed.kind !== 'number') return freeGuess(scope, actor, round, 'not-whole');
  const guess = parsed.value;
  const step = playGuess(round, guess);
  const next = { ...round, ...step.round, dueAt: fullTimeFrom(scope) };
  switch (step.result) {
    case 'free':
      return freeGuess(scope, actor, round, 'outside');
    case 'quit':
      return quitRound(scope, actor, round);
    case 'strayed':
      // Beside a race or a giveaway, a number outside the range was probably meant for that game.
      return isBesideRace(scope, round) || scope.tx.live('giveaway', round.channelId)
        ? freeGuess(scope, actor, round, 'outside')
        : endRound(scope, actor, next, 'strayed');
    case 'miss': {
      scope.tx.put('round', actor.userId, next);
      const miss = { guess, verdict: step.verdict, namesItsGame: isBesideRace(scope, round) };
      return { kind: 'round-miss', round: roundSummary(next), fingerprint: fingerprintOf(next), ...miss };
    }
    case 'lost':
      return endRound(scope, actor, next, 'lost', { guess, verdict: step.verdict });
    case 'won':
      return endRound(scope, actor, next, 'won');
  }
}

/** Quitting a daily needs confirmation, because a daily cannot be replayed. */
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
  return saveNotice(scope, round, {
    ...ended,
    isFromElsewhere,
    lastMiss,
    offersDaily,
    dayEndsAt: dayEndOf(scope, round),
  });
}

/** When today ends, if the round is today's daily. */
const dayEndOf = (scope: Scope, { dailyOf }: OpenRound): number | undefined =>
  dailyOf && dailyOf === todayOf(scope) ? endOfToday(scope) : undefined;

function roundSummary(round: OpenRound): RoundSummary {
  const { kind, id, channelId, rules, range, isPaused = false } = round;
  const misses = missesOf(round);
  const candidates = rules.lieAmong ? candidatesOf(rules, misses) : undefined;
  return { kind, id, channelId, rules, range, left: guessesLeft(round), misses, candidates, isPaused };
}
