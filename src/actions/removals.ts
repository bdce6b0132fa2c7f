import { SOLE_ID } from '../records/index.ts';
import { closeGiveaway } from '../steps/games/giveaway.ts';
import { startCooldown } from '../steps/games/invitation.ts';
import { freeChannel } from '../steps/games/matches.ts';
import { closeIdleRound } from '../steps/games/time-outs.ts';
import { changeGuild, guildOf } from '../steps/guild.ts';
import { dropNotices } from '../steps/notices.ts';
import type { ChannelAddress, Deps } from '../steps/scope.ts';
import { changeSettings } from '../steps/settings.ts';
import { runInGuild } from './run.ts';

/**
 * Removes a deleted channel's games and settings, so that nobody is stuck in it or sent to it. Its rounds time out.
 * Resolves to the number of unposted notices that were deleted.
 */
export function closeChannel(deps: Deps, { guildId, channelId }: ChannelAddress): Promise<number> {
  return runInGuild(deps, guildId, async (scope) => {
    const { tx } = scope;
    tx.delete('standing', channelId);
    const match = tx.live('match', channelId);
    if (match) freeChannel(scope, match);
    const giveaway = tx.live('giveaway', channelId);
    if (giveaway) closeGiveaway(scope, giveaway, { why: 'channel-gone' });
    if (match?.kind === 'invitation') startCooldown(scope, match);
    for (const [userId, round] of tx.list('round')) {
      if (round.channelId === channelId) await closeIdleRound(scope, userId, round);
    }
    for (const [userId, daily] of tx.list('idleDaily')) {
      if (daily.channelId === channelId) tx.put('idleDaily', userId, { ...daily, channelId: '' });
    }
    for (const [id, change] of tx.list('roleChange')) {
      if (change.channelId === channelId) tx.put('roleChange', id, { ...change, channelId: undefined });
    }
    const { allowedChannels, digestChannelId } = guildOf(scope);
    if (digestChannelId === channelId) changeSettings(scope, { digestChannelId: undefined });
    changeGuild(scope, { allowedChannels: allowedChannels.filter((id) => id !== channelId) });
    return dropNotices(scope, (notice) => notice.channelId === channelId);
  });
}

const KEEP_AFTER_REMOVAL_MS = 30 * 86_400_000;

/** Marks a server that has removed the bot, and erases it 30 days later, unless the bot is back by then. */
export function updatePresence(deps: Deps, guildId: string, hasBot: boolean): Promise<'marked' | 'erased' | undefined> {
  return runInGuild(deps, guildId, async (scope) => {
    const { dueAt: eraseAt } = guildOf(scope);
    const latest = scope.now + KEEP_AFTER_REMOVAL_MS;
    if (hasBot) {
      changeGuild(scope, { dueAt: undefined });
      return undefined;
    }
    if (eraseAt === undefined || eraseAt > latest) {
      changeGuild(scope, { dueAt: latest });
      return 'marked';
    }
    if (eraseAt > scope.now) return undefined;
    await scope.tx.eraseSome();
    return scope.tx.live('guild', SOLE_ID) ? undefined : 'erased';
  });
}
