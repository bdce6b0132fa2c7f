import type { Guild } from '../store/records.ts';
import type { Turn } from './turn.ts';

/** A server has one such record, so it needs no id. */
const ONLY = '';

export const guildOf = ({ tx }: Turn): Guild => tx.live('guild', ONLY) ?? {};

export function changeGuild(turn: Turn, change: Partial<Guild>): void {
  turn.tx.put('guild', ONLY, { ...guildOf(turn), ...change });
}
