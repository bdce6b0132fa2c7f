import type { Invitation, OpenMatch } from '../../records/games.ts';
import type { MatchEnded, News, Proof } from '../../records/news.ts';
import { refusalToStart } from '../guild.ts';
import { notify } from '../notices.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { hasRunOut } from './deadlines.ts';

/** After an invitation that came to nothing, so that nobody is pinged without end. */
export const COOLDOWN_MS = 300_000;

/** Before a standing race's next, so that late guesses do not fall into it. */
export const BREAK_MS = 5000;

/** One whose time has run out takes no more moves, and is left for the tick to end. */
export function openMatchIn(scope: Scope, channelId: string): OpenMatch | undefined {
  const match = scope.tx.live('match', channelId);
  return match && !hasRunOut(scope, match) ? match : undefined;
}

/** The refusal to start a match here, if there is one. */
export function refusalToStartMatch(scope: Scope, actor: Actor): Outcome | undefined {
  if (scope.tx.live('standing', actor.channelId)) return refused('channel-standing');
  return scope.tx.live('match', actor.channelId) ? refused('channel-busy') : refusalToStart(scope, actor);
}

export const saveMatch = ({ tx }: Scope, match: OpenMatch): void => tx.put('match', match.channelId, match);

export function freeChannel({ tx, now }: Scope, { kind, id, channelId }: OpenMatch): void {
  tx.delete('match', channelId);
  if (kind === 'giveaway') tx.put('sweep', id, { dueAt: 0 });
  const standing = tx.live('standing', channelId);
  if (standing) tx.put('standing', channelId, { ...standing, dueAt: now + BREAK_MS });
}

/** Frees the channel, and tells it why. */
export function endMatch<N extends News>(scope: Scope, match: OpenMatch, news: N): N {
  freeChannel(scope, match);
  return notify(scope, match, news);
}

/** Ends a match with no winner and no score. */
export function callOff(scope: Scope, match: OpenMatch, why: MatchEnded['why']): MatchEnded {
  if (match.kind !== 'invitation') return endMatch(scope, match, { kind: 'match-ended', why, proof: proofOf(match) });
  scope.tx.put('cooldown', match.players[0], { dueAt: scope.now + COOLDOWN_MS });
  return endMatch(scope, match, { kind: 'match-ended', why });
}

export function proofOf(match: Exclude<OpenMatch, Invitation>): Proof {
  const { salt } = match;
  if (match.kind !== 'duel') return { secret: match.secret, salt };
  return { secret: match.secrets[0], otherSecret: match.secrets[1], salt };
}
