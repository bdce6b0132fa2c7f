import { judgeEntry } from '../../game/giveaway.ts';
import type { Reading } from '../../game/parse.ts';
import { hasSeen } from '../../game/seen.ts';
import type { OpenGiveaway, OpenMatch } from '../../records/games.ts';
import type { News } from '../../records/news.ts';
import { orderRoleChange } from '../events/grants.ts';
import { notify } from '../notices.ts';
import type { Outcome } from '../outcomes.ts';
import { refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { enterGuess, entryOf, leaderOf, saveEntry, withdrawEntry } from './entries.ts';
import type { KindOf, Meaning } from './kind.ts';
import { freeChannel, keepDeadlineFair } from './matches.ts';
import type { GiveawaySummary } from './summaries.ts';

export const GIVEAWAY: KindOf<OpenGiveaway> = {
  claim: 'last',
  admits: ({ hostId }, userId) => hostId !== userId,
  involves: async (scope, { id, hostId }, userId) => hostId === userId || (await entryOf(scope, id, userId)).used > 0,
  summary: async (scope, giveaway, userId) =>
    giveawaySummary(giveaway, (await entryOf(scope, giveaway.id, userId)).used),
  hear: hearInGiveaway,
  guess: guessInGiveaway,
  mayQuit: () => false,
  quit: () => refused('race-has-no-quit'),
  isUnplayed: () => false,
  // Its deadline was promised to all, so no fault moves it.
  hasRunOut: ({ now }, { dueAt }) => dueAt <= now,
  withdraw: (scope, { id }, userId) => withdrawEntry(scope, id, userId),

  async settle(scope, giveaway) {
    if (GIVEAWAY.hasRunOut(scope, giveaway)) await closeGiveaway(scope, giveaway);
    else keepDeadlineFair(scope, giveaway, Math.min(giveaway.dueAt, scope.now + giveaway.durationMs));
  },

  callOff: (scope, giveaway, why) =>
    endGiveaway(scope, giveaway, { kind: 'match-ended', why, proof: { secret: giveaway.secret, salt: giveaway.salt } }),

  drop(scope, giveaway) {
    freeChannel(scope, giveaway);
    scope.tx.put('sweep', giveaway.id, { dueAt: 0 });
  },
};

function giveawaySummary(
  { kind, id, channelId, hostId, range, guessLimit, dueAt }: OpenGiveaway,
  used: number,
): GiveawaySummary {
  return { kind, id, channelId, hostId, range, left: guessLimit - used, dueAt };
}

async function guessInGiveaway(
  scope: Scope,
  actor: Actor,
  { game: giveaway, other }: Meaning<OpenGiveaway>,
  reading: Reading,
): Promise<Outcome> {
  const isNamed = other !== undefined;
  const entry = await entryOf(scope, giveaway.id, actor.userId);
  const guess = reading.kind === 'number' ? reading.value : Number.NaN;
  const result = judgeEntry(giveaway, entry, guess);
  if (result === 'won') return winGiveaway(scope, giveaway, actor.userId, guess);
  if (result !== 'miss') {
    const why = result === 'outside' && reading.kind !== 'number' ? 'not-whole' : result;
    return { kind: 'giveaway-free-miss', match: giveawaySummary(giveaway, entry.used), why, isNamed };
  }
  enterGuess(scope, actor, giveaway, entry, guess);
  return { kind: 'giveaway-miss', match: giveawaySummary(giveaway, entry.used + 1), guess, isNamed };
}

/** One list of the messages read would drop a crowd's stragglers, so each entry keeps its own. */
async function hearInGiveaway(
  scope: Scope,
  { userId, eventId }: Actor,
  giveaway: OpenGiveaway,
): Promise<OpenGiveaway | undefined> {
  const entry = await entryOf(scope, giveaway.id, userId);
  if (entry.wasToldOfLimit || entry.eventIds.includes(eventId) || hasSeen(giveaway.seen, eventId)) return undefined;
  if (entry.used >= giveaway.guessLimit) saveEntry(scope, giveaway.id, userId, { ...entry, wasToldOfLimit: true });
  return giveaway;
}

/** At the deadline. */
async function closeGiveaway(scope: Scope, giveaway: OpenGiveaway): Promise<void> {
  const leader = await leaderOf(scope, giveaway.id);
  if (leader) winGiveaway(scope, giveaway, leader.userId, leader.guess);
  else await GIVEAWAY.callOff(scope, giveaway, 'no-entrants');
}

function winGiveaway(scope: Scope, giveaway: OpenGiveaway, winnerId: string, guess: number): Outcome {
  const { prize, hostId, roleId, secret, salt } = giveaway;
  if (roleId) orderRoleChange(scope, { userId: winnerId, roleId, isGiven: true, cause: 'giveaway' });
  return endGiveaway(scope, giveaway, { kind: 'giveaway-won', winnerId, guess, prize, hostId, secret, salt });
}

function endGiveaway<N extends News>(scope: Scope, giveaway: OpenGiveaway, news: N): N {
  GIVEAWAY.drop(scope, giveaway);
  return notify(scope, giveaway, news);
}

export const isHostOf = (match: OpenMatch | undefined, userId: string): boolean =>
  match?.kind === 'giveaway' && match.hostId === userId;
