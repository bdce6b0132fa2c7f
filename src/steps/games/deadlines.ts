import type { Game, OpenDuel } from '../../records/games.ts';
import type { Scope, Uptime } from '../scope.ts';

// Our faults cost members nothing: a game's time runs only while the bot can be played with.

export const TURN_MS = 60_000;
export const INVITATION_MS = 120_000;
export const LONGEST_PAUSE_MS = 600_000;

/** A standing race's deadline. JSON cannot hold infinity. */
export const NEVER = Number.MAX_SAFE_INTEGER;

/** Whether a wait of at most `longestMs` is still running. A deadline further off came from a clock that was wrong. */
export const isWaitingFor = ({ now }: Scope, dueAt: number, longestMs: number): boolean =>
  dueAt > now && dueAt <= now + longestMs;

export const uptimeFor = ({ deps, guildId }: Scope, { channelId }: Pick<Game, 'channelId'>): Uptime =>
  deps.uptimeIn({ guildId, channelId });

function fullTimeOf({ deps }: Scope, game: Game): number {
  switch (game.kind) {
    case 'round':
    case 'race':
      return deps.roundTimeoutMs;
    case 'invitation':
      return INVITATION_MS;
    case 'duel':
      return game.isPaused ? LONGEST_PAUSE_MS : TURN_MS;
    case 'giveaway':
      return game.durationMs;
  }
}

/** When the last fault that touched a game ended, which is now while it lasts. */
function playableSince(scope: Scope, game: Game): number {
  const { runningSince, connectedSince = scope.now, postFailedAt } = uptimeFor(scope, game);
  const duel = game.kind === 'duel' ? game : undefined;
  // A pause is the wait for a fault to end, so only a stop of the bot prolongs it.
  if (duel?.isPaused) return runningSince;
  return Math.max(runningSince, connectedSince, duel?.isButtonOnly ? 0 : postFailedAt);
}

/** A game's full time after the last fault, but never further off than that, as after a wrong clock. */
export function fairDeadline(scope: Scope, game: Game): number {
  if (game.dueAt === NEVER) return NEVER;
  const fullTimeMs = fullTimeOf(scope, game);
  // A giveaway's deadline was promised to all, so no fault moves it.
  const earliest = game.kind === 'giveaway' ? 0 : playableSince(scope, game) + fullTimeMs;
  return Math.min(Math.max(game.dueAt, earliest), scope.now + fullTimeMs);
}

/** Whether a fault has touched the turn, so that its player may not know that it is theirs. */
export function mustPause(scope: Scope, duel: OpenDuel): boolean {
  if (duel.isButtonOnly) return false;
  const { connectedSince, isPostFailing, isPermittedToPost } = uptimeFor(scope, duel);
  const isFailing = connectedSince === undefined || isPostFailing || !isPermittedToPost;
  return isFailing || fairDeadline(scope, duel) > duel.dueAt;
}

/** Silence counts only once the bot has proof that it was listening at the deadline. */
export function hasRunOut(scope: Scope, game: Game): boolean {
  if (game.dueAt > scope.now) return false;
  if (game.kind === 'giveaway') return true;
  if (game.kind === 'duel' && game.isPaused) return fairDeadline(scope, game) <= scope.now;
  if (game.kind === 'duel' && mustPause(scope, game)) return false;
  return fairDeadline(scope, game) <= uptimeFor(scope, game).provenAt;
}
