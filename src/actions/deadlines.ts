import { openRoundOf } from './rounds.ts';
import { type Deps, inGuild } from './turn.ts';

/** Each costs a read, and a transaction has a deadline. The rest are still due at the next tick. */
const ROUNDS_AT_ONCE = 100;

/** Ends whatever in a server is past its deadline. */
export function settleDeadlines(deps: Deps, guildId: string): Promise<void> {
  return inGuild(deps, guildId, async (turn) => {
    const { tx, now } = turn;
    const idle = tx.list('round').filter(([, { dueAt }]) => dueAt <= now);
    for (const [userId] of idle.slice(0, ROUNDS_AT_ONCE)) await openRoundOf(turn, userId);
    for (const [userId, offer] of tx.list('offer')) if (offer.dueAt <= now) tx.delete('offer', userId);
  });
}

/** Times out the games of a deleted channel, so that nobody is stuck in one. */
export function closeChannel(deps: Deps, guildId: string, channelId: string): Promise<void> {
  return inGuild(deps, guildId, ({ tx, now }) => {
    for (const [userId, round] of tx.list('round')) {
      if (round.channelId === channelId) tx.put('round', userId, { ...round, dueAt: now });
    }
  });
}
