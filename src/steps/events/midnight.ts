import { beginningOf, isCurrent, weekOf } from '../../game/calendar.ts';
import { SOLE_ID } from '../../records/index.ts';
import { isWaitingFor } from '../games/deadlines.ts';
import { endOfToday, guildOf, todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { syncChampionRole } from './champion.ts';
import { makeDigest } from './digest.ts';

const DIGEST_WAIT_MS = 15 * 60_000;

/** After a change to what midnight rests on. The next tick works out the rest. */
export function recheckMidnight(scope: Scope): void {
  const { digestChannelId, champion } = guildOf(scope);
  const { day = todayOf(scope), digestBy } = scope.tx.live('midnight', SOLE_ID) ?? {};
  if (digestChannelId || champion)
    scope.tx.put('midnight', SOLE_ID, { day, digestBy: digestChannelId ? digestBy : undefined, dueAt: scope.now });
  else scope.tx.delete('midnight', SOLE_ID);
}

/** After the end of a round that the digest may be waiting for. */
export function recheckDigest(scope: Scope): void {
  if (scope.tx.live('midnight', SOLE_ID)?.digestBy) recheckMidnight(scope);
}

/** Ends the day if a new one has begun, once, however many have passed. */
export async function checkMidnight(scope: Scope): Promise<void> {
  const stored = scope.tx.live('midnight', SOLE_ID);
  if (!stored) return;
  const guild = guildOf(scope);
  const today = todayOf(scope);
  const day = isCurrent(stored.day, today) ? stored.day : today;
  await syncChampionRole(scope, { isAfresh: weekOf(day) > weekOf(stored.day) });
  const owedBy = day > stored.day ? beginningOf(day, guild) + DIGEST_WAIT_MS : stored.digestBy;
  const digestBy = owedBy && day >= stored.day ? await makeDigestIfReady(scope, day, owedBy) : undefined;
  const dueAt = digestBy ?? endOfToday(scope);
  scope.tx.putIfChanged('midnight', SOLE_ID, stored, { day, digestBy, dueAt });
}

/** Makes yesterday's digest, or resolves to the time until which it waits. */
async function makeDigestIfReady(scope: Scope, today: number, owedBy: number): Promise<number | undefined> {
  const { digestChannelId } = guildOf(scope);
  if (!digestChannelId) return undefined;
  const isInPlay = scope.tx.list('round').some(([, { dailyOf }]) => dailyOf === today - 1);
  if (isInPlay && isWaitingFor(scope, owedBy, DIGEST_WAIT_MS)) return owedBy;
  await makeDigest(scope, digestChannelId, today);
  return undefined;
}
