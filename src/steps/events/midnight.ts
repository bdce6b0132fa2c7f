import { isCurrent, weekOf } from '../../game/calendar.ts';
import { SOLE_ID } from '../../records/index.ts';
import { boardOf } from '../boards.ts';
import { endOfToday, guildOf, todayOf } from '../guild.ts';
import type { Scope } from '../scope.ts';
import { passChampionRole } from './champion.ts';
import { makeDigest } from './digest.ts';

/** After a change of the settings that midnight rests on. The next tick works out the rest. */
export function wakeMidnight(scope: Scope): void {
  const { digestChannelId, champion } = guildOf(scope);
  const day = scope.tx.live('midnight', SOLE_ID)?.day ?? todayOf(scope);
  if (digestChannelId || champion) scope.tx.put('midnight', SOLE_ID, { day, dueAt: scope.now });
  else scope.tx.delete('midnight', SOLE_ID);
}

/** Ends the day if a new one has begun, once, however many have passed. */
export async function settleMidnight(scope: Scope): Promise<void> {
  const stored = scope.tx.live('midnight', SOLE_ID);
  if (!stored) return;
  const today = todayOf(scope);
  const day = isCurrent(stored.day, today) ? stored.day : today;
  const { digestChannelId, champion } = guildOf(scope);
  if (digestChannelId && day > stored.day) await makeDigest(scope, digestChannelId, today);
  if (champion && weekOf(day) > weekOf(stored.day)) {
    passChampionRole(scope, (await boardOf(scope, `${champion.mode}-week`)).championId);
  }

  const dueAt = endOfToday(scope);
  if (day !== stored.day || dueAt !== stored.dueAt) scope.tx.put('midnight', SOLE_ID, { day, dueAt });
}
