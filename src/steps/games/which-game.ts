// A member can have several games open at once. This file decides which of them a number is for, whether it was typed
// or sent by `/guess number`. A button needs no such rule, because it carries the id of its game.

import type {
  Guessable,
  IdleDaily,
  OpenDuel,
  OpenGiveaway,
  OpenMatch,
  OpenRace,
  OpenRound,
  TimedOut,
} from '../../records/games.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Actor } from '../scope.ts';

/** What a member has in one channel. A number never leaves its channel, so nothing elsewhere matters. */
export interface Situation {
  readonly duel?: OpenDuel;
  readonly round?: OpenRound;
  readonly race?: OpenRace;
  /** A round that timed out, if the member has not been told so yet. */
  readonly timedOut?: TimedOut;
  readonly idleDaily?: IdleDaily;
  readonly giveaway?: OpenGiveaway;
}

/** Only `guess` judges the number. Each of the others is an answer that costs the member nothing, or no answer. */
export type Meaning =
  | { readonly kind: 'guess'; readonly game: Guessable }
  | { readonly kind: 'paused'; readonly game: OpenRound }
  | { readonly kind: 'timed-out'; readonly timedOut: TimedOut }
  | { readonly kind: 'idle-daily'; readonly idleDaily: IdleDaily }
  | { readonly kind: 'not-entered'; readonly giveaway: OpenGiveaway }
  | { readonly kind: 'no-game' };

export function meaningOfNumber({ duel, round, race, timedOut, idleDaily, giveaway }: Situation): Meaning {
  if (duel) return { kind: 'guess', game: duel };
  if (round && !round.isPaused) return { kind: 'guess', game: round };
  if (race) return { kind: 'guess', game: race };
  if (round) return { kind: 'paused', game: round };
  if (timedOut) return { kind: 'timed-out', timedOut };
  if (idleDaily && !idleDaily.wasTold) return { kind: 'idle-daily', idleDaily };
  if (giveaway) return { kind: 'not-entered', giveaway };
  return { kind: 'no-game' };
}

/**
 * Reads a member's situation from a transaction or from memory. `match` is the channel's, unless its time has run out.
 */
export function situationOf(
  records: Pick<Transaction, 'live'>,
  { userId, channelId }: Pick<Actor, 'userId' | 'channelId'>,
  match: OpenMatch | undefined,
  now: number,
): Situation {
  const ifHere = <R extends { channelId: string }>(record: R | undefined): R | undefined =>
    record?.channelId === channelId ? record : undefined;
  const timedOut = ifHere(records.live('timedOut', userId));
  return {
    duel: match?.kind === 'duel' && match.players.includes(userId) ? match : undefined,
    round: ifHere(records.live('round', userId)),
    race: match?.kind === 'race' ? match : undefined,
    timedOut: timedOut && timedOut.dueAt > now ? timedOut : undefined,
    idleDaily: ifHere(records.live('idleDaily', userId)),
    giveaway: records.live('giveaway', channelId),
  };
}
