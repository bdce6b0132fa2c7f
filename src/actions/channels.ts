import { kindOf } from '../steps/games/kinds.ts';
import { closeIdleRound } from '../steps/games/time-outs.ts';
import { changeGuild, guildOf } from '../steps/guild.ts';
import { dropNotices } from '../steps/notices.ts';
import type { ChannelAddress, Deps } from '../steps/scope.ts';
import { changeSettings } from '../steps/settings.ts';
import { inGuild } from './run.ts';

/**
 * Lets go of a deleted channel, so that nobody is stuck in it or sent to it. Its rounds time out. Resolves to the
 * number of notices that were given up.
 */
export function closeChannel(deps: Deps, { guildId, channelId }: ChannelAddress): Promise<number> {
  return inGuild(deps, guildId, async (scope) => {
    const { tx } = scope;
    tx.delete('standing', channelId);
    const match = tx.live('match', channelId);
    if (match) kindOf(match).drop(scope, match);
    for (const [userId, round] of tx.list('round')) {
      if (round.channelId === channelId) await closeIdleRound(scope, userId, round);
    }
    const { allowedChannels, digestChannelId } = guildOf(scope);
    if (digestChannelId === channelId) changeSettings(scope, { digestChannelId: undefined });
    changeGuild(scope, { allowedChannels: allowedChannels.filter((id) => id !== channelId) });
    return dropNotices(scope, (notice) => notice.channelId === channelId);
  });
}
