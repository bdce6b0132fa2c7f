import { weekOf } from '../game/calendar.ts';
import type { OpenMatch } from '../records/games.ts';
import { removeFromBoards, saveEndedWeeks } from '../steps/boards.ts';
import { syncChampionRole } from '../steps/events/champion.ts';
import { removeFromDigest } from '../steps/events/digest.ts';
import { recheckDigest } from '../steps/events/midnight.ts';
import { leadersOf } from '../steps/games/entries.ts';
import { callOffGiveaway, giveawaySummaryFor, phaseOf } from '../steps/games/giveaway.ts';
import { INVITATION, invitationFrom } from '../steps/games/invitation.ts';
import { kindOf } from '../steps/games/kinds.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { withdrawFromGames } from '../steps/games/withdrawal.ts';
import { todayOf } from '../steps/guild.ts';
import { logOf } from '../steps/log.ts';
import { isBlocked } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps, Scope } from '../steps/scope.ts';
import { roundsUsedIn } from '../steps/used-quota.ts';
import { runAction, runStaffAction } from './run.ts';

/** A moderator could escape a loss by ending their own duel, so that needs the Manage Server permission. */
const isOwnDuel = ({ userId, isManager }: Actor, match: OpenMatch, against = userId): boolean =>
  !isManager && match.kind === 'duel' && match.players.includes(userId) && match.players.includes(against);

/**
 * Ends this channel's game. If it has a giveaway that members have entered, or two games, this only asks what to do.
 */
export function stopInChannel(deps: Deps, actor: Actor): Promise<Outcome> {
  const { channelId } = actor;
  return runStaffAction(deps, actor, { command: 'stop', channelId }, async (scope) => {
    const [match, giveaway] = [scope.tx.live('match', channelId), scope.tx.live('giveaway', channelId)];
    if (!giveaway) return match ? callOffMatch(scope, actor, match) : refused('no-match-to-stop');
    if (!match && phaseOf(giveaway, scope.now) === 'drawing') return refused('being-drawn');
    const isShared = match ?? scope.tx.live('standing', channelId);
    if (isShared || giveaway.restored || (await leadersOf(scope, giveaway.id, 1)).length > 0) {
      return { kind: 'giveaway-stop-asked', giveaway: await giveawaySummaryFor(scope, giveaway, actor), match };
    }
    callOffGiveaway(scope, giveaway, 'stopped');
    return { kind: 'match-stopped' };
  });
}

/** Ends the match that `stopInChannel` asked about, if it is still going on. */
export function stopMatch(deps: Deps, actor: Actor, matchId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'stop', channelId: actor.channelId }, (scope) => {
    const match = scope.tx.live('match', actor.channelId);
    return match?.id === matchId ? callOffMatch(scope, actor, match) : refused('game-over');
  });
}

async function callOffMatch(scope: Scope, actor: Actor, match: OpenMatch): Promise<Outcome> {
  if (isOwnDuel(actor, match)) return refused('own-duel');
  await kindOf(match).callOff(scope, match, 'stopped');
  return { kind: 'match-stopped' };
}

/** Ends a member's round without scoring it, and cancels any duel invitation that they sent. */
export function stopMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'stop', memberId: userId }, async (scope) => {
    await timeOutRound(scope, userId);
    const invitation = invitationFrom(scope, userId);
    if (invitation) await INVITATION.callOff(scope, invitation, 'stopped');
    const kind = (['round', 'idleDaily'] as const).find((candidate) => scope.tx.live(candidate, userId));
    if (!kind) return invitation ? { kind: 'invitation-stopped', userId } : refused('no-round-to-stop');
    scope.tx.delete(kind, userId);
    recheckDigest(scope);
    return { kind: 'round-stopped', userId };
  });
}

export function removeMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'remove', memberId: userId }, async (scope) => {
    await removeFromBoards(scope, userId);
    removeFromDigest(scope, userId);
    await syncChampionRole(scope);
    const member = await scope.tx.get('member', userId);
    const tallies = roundsUsedIn(member?.tallies ?? {}, weekOf(todayOf(scope)));
    if (member) scope.tx.putIfChanged('member', userId, member, { ...member, tallies });
    return { kind: 'member-removed', userId };
  });
}

export function blockMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'block', memberId: userId }, async (scope) => {
    if (scope.tx.list('match').some(([, match]) => isOwnDuel(actor, match, userId))) return refused('own-duel');
    await timeOutRound(scope, userId);
    await withdrawFromGames(scope, userId, 'blocked');
    if (!isBlocked(scope, userId)) {
      await saveEndedWeeks(scope);
      scope.tx.put('block', userId, {});
    }
    return { kind: 'member-blocked', userId };
  });
}

export function unblockMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'unblock', memberId: userId }, async (scope) => {
    if (!isBlocked(scope, userId)) return refused('not-blocked');
    await saveEndedWeeks(scope);
    scope.tx.delete('block', userId);
    return { kind: 'member-unblocked', userId };
  });
}

export const showLog = (deps: Deps, actor: Actor): Promise<Outcome> =>
  runAction(deps, actor, (scope) => ({ kind: 'log', entries: logOf(scope).reverse() }));

export const showBlocked = (deps: Deps, actor: Actor): Promise<Outcome> =>
  runAction(deps, actor, ({ tx }) => ({ kind: 'blocked-list', userIds: tx.list('block').map(([userId]) => userId) }));
