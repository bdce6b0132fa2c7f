import type { Game, GameAddress } from '../../records/games.ts';
import type { Scope, Uptime } from '../scope.ts';

// A game ends when its players are silent for too long, but during an outage they cannot play, and the bot may not
// receive their guesses. So that nobody loses for that reason, a game gets its full time again after an outage, and it
// times out only once the connection is confirmed to have worked at or after its deadline.

/** Whether `dueAt` is still ahead. A time more than `longestMs` away came from a wrong clock, and counts as due. */
export const isWaitingFor = ({ now }: Scope, dueAt: number, longestMs: number): boolean =>
  dueAt > now && dueAt <= now + longestMs;

export const uptimeFor = ({ deps, guildId }: Scope, { channelId }: Pick<Game, 'channelId'>): Uptime =>
  deps.uptimeIn({ guildId, channelId });

/** When the last outage in a game's channel ended. While the bot is disconnected, this is the current time. */
function lastOutageEnd(scope: Scope, game: GameAddress): number {
  const { runningSince, connectedSince = scope.now, postFailedAt } = uptimeFor(scope, game);
  return Math.max(runningSince, connectedSince, postFailedAt);
}

/** Extends a deadline to `fullTimeMs` after the last outage. The cap at `now + fullTimeMs` fixes a wrong clock. */
export const fairDeadline = (
  scope: Scope,
  game: Game,
  fullTimeMs: number,
  since = lastOutageEnd(scope, game),
): number => Math.min(Math.max(game.dueAt, since + fullTimeMs), scope.now + fullTimeMs);

/** A game times out only if the connection was confirmed at or after its deadline, so that no guess was missed. */
export const hasTimedOut = (scope: Scope, game: Game, fullTimeMs: number): boolean =>
  game.dueAt <= scope.now && fairDeadline(scope, game, fullTimeMs) <= scope.lastConfirmedAt;
