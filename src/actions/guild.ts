import type { Moment } from '../game/calendar.ts';
import { type Guild, ONLY } from '../store/records.ts';
import type { Outcome } from './outcomes.ts';
import type { Actor, Deps, Turn } from './turn.ts';

const DEFAULTS: Guild = { timeZone: 'UTC', allowedChannels: [], eras: {} };

export const guildOf = ({ tx }: Turn): Guild => ({ ...DEFAULTS, ...tx.live('guild', ONLY) });

/** As last saved, outside any transaction. */
export const peekGuild = ({ store }: Deps, guildId: string): Guild => ({
  ...DEFAULTS,
  ...store.peek(guildId, 'guild', ONLY),
});

export function changeGuild(turn: Turn, change: Partial<Guild>): void {
  turn.tx.put('guild', ONLY, { ...guildOf(turn), ...change });
}

export const momentOf = (turn: Turn): Moment => ({ at: turn.now, zone: guildOf(turn).timeZone });

/** The refusal to start a game here, if there is one. */
export function barredHere(turn: Turn, { channelId, parentId }: Actor): Outcome | undefined {
  const { allowedChannels } = guildOf(turn);
  const isAllowed = allowedChannels.length === 0 || allowedChannels.includes(parentId ?? channelId);
  return isAllowed ? undefined : { kind: 'wrong-channel', allowedChannels };
}
