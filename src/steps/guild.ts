import { beginningOf, dayAt } from '../game/calendar.ts';
import type { Guild } from '../records/guild.ts';
import { SOLE_ID } from '../records/index.ts';
import { RESET_COUNTS } from '../records/members.ts';
import { type Outcome, refused } from './outcomes.ts';
import type { Actor, Scope } from './scope.ts';

export const NEW_GUILD: Guild = { timeZone: 'UTC', allowedChannels: [], [RESET_COUNTS]: {} };

export const guildOf = ({ tx }: Scope): Guild => ({ ...NEW_GUILD, ...tx.live('guild', SOLE_ID) });

/** Returns whether anything changed. */
export function changeGuild(scope: Scope, change: Partial<Guild>): boolean {
  const guild = guildOf(scope);
  return scope.tx.putIfChanged('guild', SOLE_ID, guild, { ...guild, ...change });
}

export const todayOf = (scope: Scope): number => dayAt(guildOf(scope), scope.now);

export const endOfToday = (scope: Scope): number => beginningOf(todayOf(scope) + 1, guildOf(scope));

export const isAllowedIn = (
  { allowedChannels }: Guild,
  { channelId, parentId }: Pick<Actor, 'channelId' | 'parentId'>,
): boolean => allowedChannels.length === 0 || allowedChannels.includes(parentId ?? channelId);

/** A member who may not send messages in a channel must not be able to make the bot post there for them. */
export const refusalIfMuted = (actor: Actor, channelId = actor.channelId): Outcome | undefined =>
  actor.isMutedIn?.(channelId) ? refused('muted') : undefined;

/** Returns a refusal if the actor may not start a game in their channel. */
export function refusalToStart(scope: Scope, actor: Actor): Outcome | undefined {
  const guild = guildOf(scope);
  return isAllowedIn(guild, actor)
    ? refusalIfMuted(actor)
    : { kind: 'wrong-channel', allowedChannels: guild.allowedChannels };
}
