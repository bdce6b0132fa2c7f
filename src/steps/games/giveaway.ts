import { judgeEntry } from '../../game/giveaway.ts';
import type { Reading } from '../../game/parse.ts';
import type { OpenGiveaway } from '../../records/games.ts';
import { orderRoleChange } from '../events/grants.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { enterGuess, entryOf, leaderOf, saveEntry } from './entries.ts';
import { callOff, endMatch } from './matches.ts';
import { giveawaySummary } from './summaries.ts';

export async function guessInGiveaway(
  scope: Scope,
  actor: Actor,
  giveaway: OpenGiveaway,
  reading: Reading,
): Promise<Outcome> {
  const entry = await entryOf(scope, giveaway.id, actor.userId);
  const guess = reading.kind === 'number' ? reading.value : Number.NaN;
  const result = judgeEntry(giveaway, entry, guess);
  if (result === 'won') return winGiveaway(scope, giveaway, actor.userId, guess);
  if (result !== 'miss') {
    const why = result === 'outside' && reading.kind !== 'number' ? 'not-whole' : result;
    return { kind: 'giveaway-free-miss', match: giveawaySummary(giveaway, entry.used), why };
  }
  enterGuess(scope, actor, giveaway, entry, guess);
  return { kind: 'giveaway-miss', match: giveawaySummary(giveaway, entry.used + 1), guess };
}

/** Whether a typed number is to be answered. A repeated event is not, and of those past the limit only the first. */
export async function admitTyped(scope: Scope, { userId, eventId }: Actor, giveaway: OpenGiveaway): Promise<boolean> {
  const entry = await entryOf(scope, giveaway.id, userId);
  if (entry.wasToldOfLimit || entry.eventIds.includes(eventId)) return false;
  if (entry.used >= giveaway.guessLimit) saveEntry(scope, giveaway.id, userId, { ...entry, wasToldOfLimit: true });
  return true;
}

/** At the deadline. */
export async function closeGiveaway(scope: Scope, giveaway: OpenGiveaway): Promise<void> {
  const leader = await leaderOf(scope, giveaway.id);
  if (leader) winGiveaway(scope, giveaway, leader.userId, leader.guess);
  else callOff(scope, giveaway, 'no-entrants');
}

function winGiveaway(scope: Scope, giveaway: OpenGiveaway, winnerId: string, guess: number): Outcome {
  const { prize, hostId, roleId, secret, salt } = giveaway;
  if (roleId) orderRoleChange(scope, { userId: winnerId, roleId, isGiven: true }, 'giveaway');
  return endMatch(scope, giveaway, { kind: 'giveaway-won', winnerId, guess, prize, hostId, secret, salt });
}
