import { changeGuild, guildOf } from '../steps/guild.ts';
import { expireMatch } from '../steps/matches.ts';
import type { Announcement } from '../steps/outcomes.ts';
import { openRoundOf } from '../steps/rounds.ts';
import { type Deps, inGuild, type Scope } from '../steps/scope.ts';
import { ONLY } from '../store/records.ts';

const KEEP_AFTER_REMOVAL_MS = 30 * 86_400_000;
/** Each costs a read, and a transaction has a deadline. The rest are still due at the next tick. */
const ROUNDS_AT_ONCE = 100;

/** The servers in which a deadline has passed, or that the bot has left or rejoined. It reads memory alone. */
export function guildsToSettle(deps: Deps, hasBot: (guildId: string) => boolean): string[] {
  // Not `peekGuild`, which would copy every server's record on every tick.
  const isLeft = (guildId: string): boolean => deps.store.peek(guildId, 'guild', ONLY)?.dueAt !== undefined;
  const changed = deps.store.guildIds().filter((guildId) => hasBot(guildId) === isLeft(guildId));
  return [...new Set([...deps.store.guildsDue(deps.now()), ...changed])];
}

export function settleGuild(deps: Deps, guildId: string, hasBot: boolean): Promise<Announcement[]> {
  return inGuild(deps, guildId, async (scope) => {
    const { dueAt: eraseAt } = guildOf(scope);
    if (hasBot) {
      if (eraseAt !== undefined) changeGuild(scope, { dueAt: undefined });
      return settleDeadlines(scope);
    }
    if (eraseAt === undefined) changeGuild(scope, { dueAt: scope.now + KEEP_AFTER_REMOVAL_MS });
    if (eraseAt !== undefined && eraseAt <= scope.now) await scope.tx.eraseSome();
    else await settleDeadlines(scope);
    return [];
  });
}

/** Rounds end silently, and matches are announced. */
async function settleDeadlines(scope: Scope): Promise<Announcement[]> {
  const { tx, now } = scope;
  const isDue = ([, { dueAt }]: [string, { dueAt: number }]): boolean => dueAt <= now;
  for (const [userId] of tx.list('round').filter(isDue).slice(0, ROUNDS_AT_ONCE)) await openRoundOf(scope, userId);
  for (const [userId] of tx.list('offer').filter(isDue)) tx.delete('offer', userId);
  const announcements: Announcement[] = [];
  for (const [channelId, match] of tx.list('match').filter(isDue)) {
    announcements.push({ channelId, outcome: await expireMatch(scope, match) });
  }
  return announcements;
}

/** Lets go of a deleted channel, so that nobody is stuck in it or sent to it. Its rounds time out. */
export function closeChannel(deps: Deps, guildId: string, channelId: string): Promise<void> {
  return inGuild(deps, guildId, (scope) => {
    const { tx, now } = scope;
    tx.delete('match', channelId);
    for (const [userId, round] of tx.list('round')) {
      if (round.channelId === channelId) tx.put('round', userId, { ...round, dueAt: now });
    }
    const { allowedChannels } = guildOf(scope);
    const others = allowedChannels.filter((id) => id !== channelId);
    if (others.length < allowedChannels.length) changeGuild(scope, { allowedChannels: others });
  });
}
