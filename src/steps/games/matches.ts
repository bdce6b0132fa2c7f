import type { Invitation, OpenMatch } from '../../records/games.ts';
import type { News } from '../../records/news.ts';
import { refusalToStart } from '../guild.ts';
import { saveNotice } from '../notices.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';

/** The pause between two standing races, which keeps late guesses for one race out of the next. */
export const BREAK_MS = 5000;

/** Returns a refusal if the channel already has a match, is reserved for a standing race, or is closed to the actor. */
export function refusalToStartMatch(scope: Scope, actor: Actor): Outcome | undefined {
  const match = scope.tx.live('match', actor.channelId);
  if (scope.tx.live('standing', actor.channelId)) return refused('channel-standing');
  if (match?.kind === 'invitation' && match.players[0] === actor.userId) return alreadyInviting(match);
  return match ? refused(`channel-has-${match.kind}`) : refusalToStart(scope, actor);
}

export const alreadyInviting = (invitation: Invitation): Outcome => ({
  kind: 'refused',
  why: 'already-inviting',
  status: { games: [invitation] },
});

export const saveMatch = ({ tx }: Scope, match: OpenMatch): void => tx.put('match', match.channelId, match);

export function freeChannel({ tx, now }: Scope, { channelId }: OpenMatch): void {
  tx.delete('match', channelId);
  const standing = tx.live('standing', channelId);
  if (standing) tx.put('standing', channelId, { ...standing, dueAt: now + BREAK_MS });
}

/** Frees the channel, and saves a notice that says how the match ended. */
export function endMatch<N extends News>(scope: Scope, match: OpenMatch, news: N): N {
  freeChannel(scope, match);
  return saveNotice(scope, match, news);
}

export function moveDeadline({ tx }: Scope, match: OpenMatch, dueAt: number): void {
  tx.putIfChanged('match', match.channelId, match, { ...match, dueAt });
}
