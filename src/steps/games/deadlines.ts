import type { Game, GameAddress } from '../../records/games.ts';
import type { Scope, Uptime } from '../scope.ts';

// Our faults cost members nothing: a game's time runs only while the bot can be played with.

/** Whether a wait of at most `longestMs` is still running. A deadline further off came from a clock that was wrong. */
export const isWaitingFor = ({ now }: Scope, dueAt: number, longestMs: number): boolean =>
  dueAt > now && dueAt <= now + longestMs;

export const uptimeFor = ({ deps, guildId }: Scope, { channelId }: Pick<Game, 'channelId'>): Uptime =>
  deps.uptimeIn({ guildId, channelId });

/** When the last fault that touched a game's channel ended, which is now while it lasts. */
function playableSince(scope: Scope, game: GameAddress): number {
  const { runningSince, connectedSince = scope.now, postFailedAt } = uptimeFor(scope, game);
  return Math.max(runningSince, connectedSince, postFailedAt);
}

/** A game's full time after the last fault, but never further off than that, as after a wrong clock. */
export const fairDeadline = (
  scope: Scope,
  game: Game,
  fullTimeMs: number,
  since = playableSince(scope, game),
): number => Math.min(Math.max(game.dueAt, since + fullTimeMs), scope.now + fullTimeMs);

/** Silence counts only once the bot has proof that it was listening at the deadline. */
export const hasIdledOut = (scope: Scope, game: Game, fullTimeMs: number): boolean =>
  game.dueAt <= scope.now && fairDeadline(scope, game, fullTimeMs) <= scope.lastConfirmedAt;
