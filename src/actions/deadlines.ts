import { openRoundOf } from './rounds.ts';
import { finishRound } from './scoring.ts';
import { type Deps, inGuild } from './turn.ts';

/** Ends whatever in a server is past its deadline. */
export function settleDeadlines(deps: Deps, guildId: string): Promise<void> {
  return inGuild(deps, guildId, async (turn) => {
    const { tx, now } = turn;
    for (const [userId] of tx.list('round')) await openRoundOf(turn, userId);
    for (const [userId, offer] of tx.list('offer')) if (offer.dueAt <= now) tx.delete('offer', userId);
  });
}

/** Ends the games of a deleted channel, so that nobody is stuck in one. */
export function closeChannel(deps: Deps, guildId: string, channelId: string): Promise<void> {
  return inGuild(deps, guildId, async (turn) => {
    for (const [userId, round] of turn.tx.list('round')) {
      if (round.channelId === channelId) await finishRound(turn, userId, round, 'timed-out');
    }
  });
}
