import { dailyRules } from '../game/daily.ts';
import { RACE_MAX } from '../game/race.ts';
import { contains } from '../game/range.ts';
import { CUSTOM_MAX, customRules, isPreset, PRESETS } from '../game/rules.ts';
import type { Allowance } from '../steps/allowance.ts';
import { kindOf } from '../steps/games/kinds.ts';
import { freeChannel, refusalToStartMatch } from '../steps/games/matches.ts';
import { addressFrom, openingOf } from '../steps/games/opening.ts';
import { beginRace, raceSummary } from '../steps/games/race.ts';
import { beginRound, continueRound, ROUND, roundOf } from '../steps/games/round.ts';
import { statusOf } from '../steps/games/status.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { endOfToday, todayOf } from '../steps/guild.ts';
import { hasFinishedDaily, memberOf } from '../steps/members.ts';
import type { Outcome } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { runInGuild, runMove } from './run.ts';

/** A mode that is not a preset starts a custom round from 1 to `max`. */
export async function startRound(deps: Deps, actor: Actor, mode: string, max: number): Promise<Outcome> {
  const rules = isPreset(mode) ? PRESETS[mode] : customRules(max);
  if (!rules) return { kind: 'bad-max', allowed: CUSTOM_MAX };
  return runMove(deps, actor, (scope) => beginRound(scope, actor, rules));
}

export function startDaily(deps: Deps, actor: Actor): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    await timeOutRound(scope, actor.userId);
    const [round, idleDaily] = [roundOf(scope, actor.userId), scope.tx.live('idleDaily', actor.userId)];
    const paused = round ? round.dailyOf && round.isPaused && round : idleDaily;
    if (paused) return continueRound(scope, actor, paused);
    if (await hasFinishedDaily(scope, actor.userId)) return { kind: 'daily-done', nextAt: endOfToday(scope) };
    return beginRound(scope, actor, dailyRules(todayOf(scope)));
  });
}

/** Handles the button that continues the member's paused round or, if they have no round, their idle daily. */
export function continuePaused(deps: Deps, actor: Actor): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    await timeOutRound(scope, actor.userId);
    const round = roundOf(scope, actor.userId);
    const paused = round ? round.isPaused && round : scope.tx.live('idleDaily', actor.userId);
    if (paused) return continueRound(scope, actor, paused);
    return { kind: 'refused', why: 'nothing-paused', status: await statusOf(scope, actor) };
  });
}

export function repeatLastRound(deps: Deps, actor: Actor): Promise<Outcome> {
  return runMove(deps, actor, async (scope) => {
    const rules = (await memberOf(scope, actor.userId)).lastRound?.rules;
    return rules && rules.mode !== 'daily'
      ? beginRound(scope, actor, rules)
      : { kind: 'refused', why: 'nothing-to-repeat', status: await statusOf(scope, actor) };
  });
}

/** Cancels a game that this event started but whose card Discord never showed, unless someone has played in it. */
export function cancelUnseenStart(deps: Deps, { guildId, channelId, userId, eventId }: Actor): Promise<void> {
  return runInGuild(deps, guildId, (scope) => {
    const { tx } = scope;
    const round = tx.live('round', userId);
    if (round?.id === eventId && ROUND.isUnplayed(round)) tx.delete('round', userId);
    const match = tx.live('match', channelId);
    if (match?.id === eventId && kindOf(match).isUnplayed(match)) freeChannel(scope, match);
  });
}

export async function startRace(deps: Deps, actor: Actor, max: number, starts: Allowance): Promise<Outcome> {
  if (!contains(RACE_MAX, max)) return { kind: 'bad-max', allowed: RACE_MAX };
  const key = `${actor.guildId}:${actor.userId}`;
  let start: ReturnType<Allowance['take']> | undefined;
  return runMove(deps, actor, async (scope): Promise<Outcome> => {
    const refusal = refusalToStartMatch(scope, actor);
    if (refusal) return refusal;
    start = starts.take(key, scope.now);
    if (start !== 'taken') return { kind: 'race-too-soon', until: start.nextAt };
    const race = beginRace(scope, addressFrom(actor), max);
    return { kind: 'race-started', match: raceSummary(race), ...(await openingOf(scope, 'race', race)) };
  }).catch((error) => {
    if (start === 'taken') starts.giveBack(key);
    throw error;
  });
}
