import { expireMatch } from './matches.ts';
import type { Outcome } from './outcomes.ts';
import { openRoundOf } from './rounds.ts';
import { type Deps, inGuild } from './turn.ts';

/** Each costs a read, and a transaction has a deadline. The rest are still due at the next tick. */
const ROUNDS_AT_ONCE = 100;

export interface Announcement {
  readonly channelId: string;
  readonly outcome: Outcome;
}

/** Ends whatever in a server is past its deadline. Rounds end silently, and matches are announced. */
export function settleDeadlines(deps: Deps, guildId: string): Promise<Announcement[]> {
  return inGuild(deps, guildId, async (turn) => {
    const { tx, now } = turn;
    const isDue = ([, { dueAt }]: [string, { dueAt: number }]): boolean => dueAt <= now;
    for (const [userId] of tx.list('round').filter(isDue).slice(0, ROUNDS_AT_ONCE)) await openRoundOf(turn, userId);
    for (const [userId] of tx.list('offer').filter(isDue)) tx.delete('offer', userId);
    const announcements: Announcement[] = [];
    for (const [channelId, match] of tx.list('match').filter(isDue)) {
      announcements.push({ channelId, outcome: await expireMatch(turn, match) });
    }
    return announcements;
  });
}

/** Times out the rounds of a deleted channel and drops its match, so that nobody is stuck in one. */
export function closeChannel(deps: Deps, guildId: string, channelId: string): Promise<void> {
  return inGuild(deps, guildId, ({ tx, now }) => {
    tx.delete('match', channelId);
    for (const [userId, round] of tx.list('round')) {
      if (round.channelId === channelId) tx.put('round', userId, { ...round, dueAt: now });
    }
  });
}
