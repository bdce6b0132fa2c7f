import { beginningOf, isCurrent, weekOf } from '../../game/calendar.ts';
import { withConnectedDay } from '../../game/streaks.ts';
import type { Midnight } from '../../records/guild.ts';
import { SOLE_ID } from '../../records/index.ts';
import { isWaitingFor, uptimeFor } from '../games/deadlines.ts';
import { changeGuild, endOfToday, guildOf, todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { syncChampionRole } from './champion.ts';
import { makeDigest } from './digest.ts';

const DIGEST_WAIT_MS = 15 * 60_000;

/** Call this after a settings change. It makes the midnight check due now, or removes it if nothing needs it. */
export function recheckMidnight(scope: Scope): void {
  const { digestChannelId, champion, connectedDays } = guildOf(scope);
  const { day = todayOf(scope), ...waiting } = scope.tx.live('midnight', SOLE_ID) ?? {};
  if (digestChannelId || champion || connectedDays)
    scope.tx.put('midnight', SOLE_ID, { day, ...(digestChannelId && waiting), dueAt: scope.now });
  else scope.tx.delete('midnight', SOLE_ID);
}

/** Call this when a daily ends or is stopped, because the digest may be waiting for it. */
export function recheckDigest(scope: Scope): void {
  if (scope.tx.live('midnight', SOLE_ID)?.digestBy) recheckMidnight(scope);
}

/**
 * Records that the bot is connected to the server today, so that days on which it was away break no streak. A server
 * needs no such record until its first daily is won, and `wonOn` is then that daily's day.
 */
export function noteConnectedDay(scope: Scope, wonOn?: number): void {
  const { connectedDays = wonOn === undefined ? undefined : [wonOn] } = guildOf(scope);
  const { connectedSince, isInServer } = uptimeFor(scope, { channelId: '' });
  if (!connectedDays || connectedSince === undefined || !isInServer) return;
  changeGuild(scope, { connectedDays: withConnectedDay(connectedDays, todayOf(scope)) });
  if (!scope.tx.live('midnight', SOLE_ID)) recheckMidnight(scope);
}

/** Does the work of a new day: notes the day, moves the champion's role, and makes the digest. It is safe to repeat. */
export async function checkMidnight(scope: Scope): Promise<void> {
  const last = scope.tx.live('midnight', SOLE_ID);
  if (!last) return;
  noteConnectedDay(scope);
  // If the clock has stepped back over midnight, the day that was already begun goes on.
  const today = isCurrent(last.day, todayOf(scope)) ? last.day : todayOf(scope);
  const isNewWeek = weekOf(today) > weekOf(last.day);
  await syncChampionRole(scope, { reassign: isNewWeek });

  const owed = digestOwed(scope, last, today, isNewWeek);
  const isWaiting = owed !== undefined && mustWait(scope, today, owed.digestBy);
  if (owed && !isWaiting) await makeDigest(scope, today, owed.owesChampions);
  const next = isWaiting ? { ...owed, dueAt: owed.digestBy } : { dueAt: endOfToday(scope) };
  scope.tx.putIfChanged('midnight', SOLE_ID, last, { day: today, ...next });
}

/** The digest that has yet to be made, if there is one. After several missed days, only the latest is owed. */
function digestOwed(
  scope: Scope,
  last: Midnight,
  today: number,
  isNewWeek: boolean,
): Required<Omit<Midnight, 'day' | 'dueAt'>> | undefined {
  const guild = guildOf(scope);
  if (!guild.digestChannelId || today < last.day) return undefined;
  const digestBy = today > last.day ? beginningOf(today, guild) + DIGEST_WAIT_MS : last.digestBy;
  // The week's first digest names the champions, even after Monday, and still does after waiting for dailies.
  const owesChampions = isNewWeek || last.owesChampions === true;
  return digestBy === undefined ? undefined : { digestBy, owesChampions };
}

/** The digest waits a while for yesterday's dailies that are still being played. */
const mustWait = (scope: Scope, today: number, digestBy: number): boolean =>
  isWaitingFor(scope, digestBy, DIGEST_WAIT_MS) &&
  scope.tx.list('round').some(([, { dailyOf }]) => dailyOf === today - 1);
