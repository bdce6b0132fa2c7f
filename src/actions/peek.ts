import type { Guild } from '../records/guild.ts';
import { SOLE_ID } from '../records/index.ts';
import type { Notice } from '../records/news.ts';
import type { PendingRoleChange } from '../records/role-changes.ts';
import { duelSummary } from '../steps/games/duel.ts';
import { phaseOf } from '../steps/games/giveaway.ts';
import { raceSummary } from '../steps/games/race.ts';
import type { DuelSummary, RaceSummary, Summary } from '../steps/games/summaries.ts';
import { NEW_GUILD } from '../steps/guild.ts';
import type { Actor, ChannelAddress, Deps } from '../steps/scope.ts';
import type { Transaction } from '../store/transaction.ts';
import { isSameNotice } from './deliveries.ts';

// These functions read the last saved state from memory, outside any transaction.

export const peekGuild = ({ store }: Deps, guildId: string): Guild => ({
  ...NEW_GUILD,
  ...store.peek(guildId, 'guild', SOLE_ID),
});

/** The channels that a server's settings name. */
export function channelsInSettings(deps: Deps, guildId: string): string[] {
  const { allowedChannels, digestChannelId } = peekGuild(deps, guildId);
  const standing = deps.store.peekAll(guildId, 'standing').map(([channelId]) => channelId);
  return [...allowedChannels, ...standing, digestChannelId].filter((channelId) => channelId !== undefined);
}

/** Whether the server is marked for erasure. */
export const isMarkedAsLeft = ({ store }: Deps, guildId: string): boolean =>
  store.peek(guildId, 'guild', SOLE_ID)?.dueAt !== undefined;

/** Reads a server's live records as a transaction does. */
export const peekRecords = ({ store }: Deps, guildId: string): Pick<Transaction, 'live'> => ({
  live: (kind, id) => store.peek(guildId, kind, id),
});

/** The channel's race or duel. */
export function peekMatch(
  { store }: Deps,
  { guildId, channelId }: ChannelAddress,
): RaceSummary | DuelSummary | undefined {
  const match = store.peek(guildId, 'match', channelId);
  if (match?.kind === 'race') return raceSummary(match);
  return match?.kind === 'duel' ? duelSummary(match) : undefined;
}

export type GameReference = Pick<Summary, 'id' | 'kind' | 'channelId'>;

/** Whether a game of this member's is still open. */
export function isStillOpen(
  { store }: Deps,
  { guildId, userId }: Actor,
  { id, kind, channelId }: GameReference,
): boolean {
  const game =
    kind === 'round'
      ? store.peek(guildId, kind, userId)
      : store.peek(guildId, kind === 'giveaway' ? kind : 'match', channelId);
  // A duel keeps the id of its invitation.
  return game?.id === id && game.kind === kind;
}

export const noticesOf = ({ store }: Deps, guildId: string): Notice[] =>
  store.peekAll(guildId, 'notice').map(([id, notice]) => ({ ...notice, guildId, id }));

/** Returns a notice's current content, or undefined if it no longer needs to be posted. */
export function peekNews({ store }: Deps, notice: Notice): Notice['news'] | undefined {
  const stored = store.peek(notice.guildId, 'notice', notice.id);
  return isSameNotice(stored, notice) ? stored?.news : undefined;
}

/** Returns the pending role changes by id. Each new attempt is stored as a new object. */
export const pendingRoleChangesOf = ({ store }: Deps, guildId: string): Map<string, PendingRoleChange> =>
  new Map(store.peekAll(guildId, 'roleChange'));

/** The id of the channel's giveaway, if it is ready to be drawn. */
export function giveawayToDraw({ store, now }: Deps, { guildId, channelId }: ChannelAddress): string | undefined {
  const giveaway = store.peek(guildId, 'giveaway', channelId);
  return giveaway && phaseOf(giveaway, now()) === 'drawing' ? giveaway.id : undefined;
}
