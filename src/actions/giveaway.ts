import { GIVEAWAY_OPTIONS, isPrize, RUNNERS_UP } from '../game/giveaway.ts';
import { contains } from '../game/range.ts';
import { leadersOf, saveGiveaway } from '../steps/games/entries.ts';
import { awardGiveaway, callOffGiveaway, deadlineIfReopened, openGiveaway, phaseOf } from '../steps/games/giveaway.ts';
import { addressFrom, openAt } from '../steps/games/opening.ts';
import { guildOf } from '../steps/guild.ts';
import { isBlocked } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, ChannelAddress, Deps } from '../steps/scope.ts';
import { runInGuild, runStaffAction } from './run.ts';

export interface GiveawayChoices extends Readonly<Record<keyof typeof GIVEAWAY_OPTIONS, number>> {
  readonly prize: string;
  readonly roleId?: string;
  readonly requiredRoleId?: string;
}

export async function startGiveaway(deps: Deps, actor: Actor, choices: GiveawayChoices): Promise<Outcome> {
  const { roleId, requiredRoleId } = choices;
  const prize = choices.prize.replace(/\s+/g, ' ').trim();
  if (!isPrize(prize)) return refused('bad-prize');
  for (const option of ['max', 'guesses', 'minutes', 'winners'] as const) {
    if (!contains(GIVEAWAY_OPTIONS[option], choices[option]))
      return { kind: 'bad-max', allowed: GIVEAWAY_OPTIONS[option], option };
  }
  return runStaffAction(deps, actor, { command: 'giveaway', channelId: actor.channelId, roleId }, (scope) => {
    if (scope.tx.live('giveaway', actor.channelId)) return refused('channel-has-giveaway');
    if (roleId && roleId === guildOf(scope).champion?.roleId) return refused('role-is-champions');
    const durationMs = choices.minutes * 60_000;
    const range = { low: 1, high: choices.max };
    const { seen, ...open } = openAt(scope, addressFrom(actor), durationMs);
    return openGiveaway(scope, {
      kind: 'giveaway',
      ...open,
      prize,
      roleId,
      requiredRoleId,
      winnerCount: choices.winners,
      tiesGoBy: 'lot',
      hostId: actor.userId,
      range,
      guessLimit: choices.guesses,
      durationMs,
      entrants: 0,
      secret: deps.dice.pick(range),
    });
  });
}

type Decision = 'call-off' | 'draw' | 'reopen';

/** Acts on the button that was pressed after `stop` asked what to do with a giveaway. */
export function decideOnGiveaway(deps: Deps, actor: Actor, giveawayId: string, how: Decision): Promise<Outcome> {
  const { channelId, userId } = actor;
  return runStaffAction(deps, actor, { command: 'stop', channelId, options: how }, async (scope) => {
    const giveaway = scope.tx.live('giveaway', channelId);
    if (giveaway?.id !== giveawayId) return refused('game-over');
    if (phaseOf(giveaway, scope.now) === 'drawing') return refused('being-drawn');
    if (how === 'call-off') {
      callOffGiveaway(scope, giveaway, 'stopped');
      return { kind: 'match-stopped' };
    }
    if (giveaway.hostId !== userId) return refused('host-only');
    const released = { ...giveaway, restored: undefined, heldDeadline: undefined };
    const dueAt = deadlineIfReopened(giveaway, scope.now);
    if (how === 'draw') {
      const isDrawnEarly = giveaway.isDrawnEarly || !giveaway.restored || dueAt !== undefined;
      saveGiveaway(scope, { ...released, dueAt: scope.now, isDrawnEarly });
      return { kind: 'giveaway-closed' };
    }
    if (dueAt === undefined) return refused('cannot-reopen');
    openGiveaway(scope, { ...released, dueAt });
    return { kind: 'giveaway-reopened' };
  });
}

/** What Discord has said so far about a giveaway's entrants. */
export interface MembershipCheck {
  /** The keys are user ids. */
  readonly answers: ReadonlyMap<string, { readonly hasLeft: boolean; readonly name?: string }>;
  /** True when there is no more time to ask Discord. An entrant without an answer is assumed to be in the server. */
  readonly isFinal: boolean;
}

/**
 * Draws a giveaway whose deadline has passed. Resolves to the ids of the winners and runners-up whose membership is
 * still unknown. If there are any, the draw is postponed, unless the check is final.
 */
export function drawGiveaway(
  deps: Deps,
  { guildId, channelId }: ChannelAddress,
  giveawayId: string,
  { answers, isFinal }: MembershipCheck,
): Promise<string[]> {
  return runInGuild(deps, guildId, async (scope) => {
    const giveaway = scope.tx.live('giveaway', channelId);
    if (giveaway?.id !== giveawayId) return [];
    const places = giveaway.winnerCount + RUNNERS_UP;
    const maxSkipped = answers.size + scope.tx.list('block').length;
    const leaders = await leadersOf(scope, giveawayId, places + maxSkipped);
    const placed = leaders
      .filter(({ userId }) => !isBlocked(scope, userId) && !answers.get(userId)?.hasLeft)
      .slice(0, places)
      .map((leader) => ({ ...leader, name: answers.get(leader.userId)?.name }));
    const unanswered = placed.map(({ userId }) => userId).filter((userId) => !answers.has(userId));
    if (unanswered.length > 0 && !isFinal) return unanswered;
    if (placed.length > 0) awardGiveaway(scope, giveaway, placed);
    else callOffGiveaway(scope, giveaway, leaders.length > 0 ? 'all-left' : 'no-entrants');
    return unanswered;
  });
}
