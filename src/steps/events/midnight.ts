import { beginningOf, isCurrent, weekOf } from '../../game/calendar.ts';
import { SOLE_ID } from '../../records/index.ts';
import { isWaitingFor } from '../games/deadlines.ts';
import { endOfToday, guildOf, todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { syncChampionRole } from './champion.ts';
import { makeDigest } from './digest.ts';

const DIGEST_WAIT_MS = 15 * 60_000;

/** Call this after a settings change. It makes the midnight check due now, or removes it if nothing needs it. */
export function recheckMidnight(scope: Scope): void {
  const { digestChannelId, champion } = guildOf(scope);
  const { day = todayOf(scope), digestBy } = scope.tx.live('midnight', SOLE_ID) ?? {};
  if (digestChannelId || champion)
    scope.tx.put('midnight', SOLE_ID, { day, digestBy: digestChannelId ? digestBy : undefined, dueAt: scope.now });
  else scope.tx.delete('midnight', SOLE_ID);
}

/** Call this when a round ends, because the digest may be waiting for that round. */
export function recheckDigest(scope: Scope): void {
  if (scope.tx.live('midnight', SOLE_ID)?.digestBy) recheckMidnight(scope);
}

/** Updates the champion role and makes the digest when a new day begins. Several missed days produce one digest. */
export async function checkMidnight(scope: Scope): Promise<void> {
  const stored = scope.tx.live('midnight', SOLE_ID);
  if (!stored) return;
  const guild = guildOf(scope);
  const today = todayOf(scope);
  const day = isCurrent(stored.day, today) ? stored.day : today;
  await syncChampionRole(scope, { reassign: weekOf(day) > weekOf(stored.day) });
  const waitUntil = day > stored.day ? beginningOf(day, guild) + DIGEST_WAIT_MS : stored.digestBy;
  const digestBy = waitUntil && day >= stored.day ? await makeDigestIfReady(scope, day, waitUntil) : undefined;
  const dueAt = digestBy ?? endOfToday(scope);
  scope.tx.putIfChanged('midnight', SOLE_ID, stored, { day, digestBy, dueAt });
}

/** Makes yesterday's digest. If it must wait for a daily that is still open, returns when that wait ends. */
async function makeDigestIfReady(scope: Scope, today: number, waitUntil: number): Promise<number | undefined> {
  const { digestChannelId } = guildOf(scope);
  if (!digestChannelId) return undefined;
  const isInPlay = scope.tx.list('round').some(([, { dailyOf }]) => dailyOf === today - 1);
  if (isInPlay && isWaitingFor(scope, waitUntil, DIGEST_WAIT_MS)) return waitUntil;
  await makeDigest(scope, digestChannelId, today);
  return undefined;
}
