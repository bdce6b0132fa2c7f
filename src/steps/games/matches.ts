import { hasSeen, withSeen } from '../../game/seen.ts';
import type { Open, OpenMatch } from '../../records/games.ts';
import type { News } from '../../records/news.ts';
import { refusalToStart } from '../guild.ts';
import { notify } from '../notices.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';

/** The pause between two standing races, which keeps late guesses for one race out of the next. */
export const BREAK_MS = 5000;

/** Returns a refusal if the channel already has a match or is reserved for a standing race. */
export function refusalOfBusyChannel({ tx }: Scope, { channelId }: Actor): Outcome | undefined {
  if (tx.live('standing', channelId)) return refused('channel-standing');
  return tx.live('match', channelId) && refused('channel-busy');
}

export const refusalToStartMatch = (scope: Scope, actor: Actor): Outcome | undefined =>
  refusalOfBusyChannel(scope, actor) ?? refusalToStart(scope, actor);

export const saveMatch = ({ tx }: Scope, match: OpenMatch): void => tx.put('match', match.channelId, match);

export function freeChannel({ tx, now }: Scope, { channelId }: OpenMatch): void {
  tx.delete('match', channelId);
  const standing = tx.live('standing', channelId);
  if (standing) tx.put('standing', channelId, { ...standing, dueAt: now + BREAK_MS });
}

/** Frees the channel, and saves a notice that says how the match ended. */
export function endMatch<N extends News>(scope: Scope, match: OpenMatch, news: N): N {
  freeChannel(scope, match);
  return notify(scope, match, news);
}

export function moveDeadline({ tx }: Scope, match: OpenMatch, dueAt: number): void {
  tx.putIfChanged('match', match.channelId, match, { ...match, dueAt });
}

/** Implements `markSeen` for races and duels, where all players share one list of handled messages. */
export function markSeenInMatch<M extends OpenMatch & Open>(scope: Scope, { eventId }: Actor, match: M): M | undefined {
  if (hasSeen(match.seen, eventId)) return undefined;
  const updated = { ...match, seen: withSeen(match.seen, eventId) };
  saveMatch(scope, updated);
  return updated;
}
