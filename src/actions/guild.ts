import type { Moment } from '../game/calendar.ts';
import { type Guild, ONLY } from '../store/records.ts';
import type { Turn } from './turn.ts';

export const guildOf = ({ tx }: Turn): Guild => tx.live('guild', ONLY) ?? {};

export const momentOf = (turn: Turn): Moment => ({ at: turn.now, zone: guildOf(turn).timeZone ?? 'UTC' });

export function changeGuild(turn: Turn, change: Partial<Guild>): void {
  turn.tx.put('guild', ONLY, { ...guildOf(turn), ...change });
}
