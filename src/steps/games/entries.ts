import { createHash } from 'node:crypto';
import { rankOfGuess } from '../../game/giveaway.ts';
import type { GiveawayEntry, OpenGiveaway } from '../../records/games.ts';
import type { Records } from '../../records/index.ts';
import type { Actor, Scope } from '../scope.ts';
import { saveMatch } from './matches.ts';

// Each entrant has records of their own, so that a guess costs the same in a giveaway of any size.

/** Of each kind. It keeps a tick's write short, and the rest are still due at the next. */
const SWEPT_AT_ONCE = 500;

const NO_ENTRY: GiveawayEntry = { used: 0, guesses: [] };

export const entryIdOf = (giveawayId: string, userId: string): string => `${giveawayId}:${userId}`;

export async function entryOf({ tx }: Scope, giveawayId: string, userId: string): Promise<GiveawayEntry> {
  return (await tx.get('entry', entryIdOf(giveawayId, userId))) ?? NO_ENTRY;
}

/** Anyone can check a lot once the salt is shown. Discord's ids grow with time, so they sort the earlier guess first. */
const tieBreakerOf = ({ tiesGoBy, salt }: OpenGiveaway, { userId, eventId }: Actor): string =>
  tiesGoBy === 'lot' ? createHash('sha256').update(`${salt}:${userId}`).digest('hex') : eventId.padStart(20, '0');

/** Saves a guess, and returns the member's entry as it now is. */
export function enterGuess(
  scope: Scope,
  actor: Actor,
  giveaway: OpenGiveaway,
  before: GiveawayEntry,
  guess: number,
): GiveawayEntry {
  const { tx } = scope;
  const rankedId = `${giveaway.id}:${rankOfGuess(giveaway, guess, tieBreakerOf(giveaway, actor))}`;
  const closestId = before.closestId && before.closestId < rankedId ? before.closestId : rankedId;
  if (closestId !== before.closestId) {
    if (before.closestId) tx.delete('closest', before.closestId);
    tx.put('closest', closestId, { userId: actor.userId, guess });
  }
  if (!before.closestId) countEntrants(scope, giveaway, 1);
  const entry = { used: before.used + 1, guesses: [...before.guesses, guess], closestId };
  tx.put('entry', entryIdOf(giveaway.id, actor.userId), entry);
  return entry;
}

function countEntrants(scope: Scope, giveaway: OpenGiveaway, change: number): void {
  if (giveaway.entrants !== undefined) saveMatch(scope, { ...giveaway, entrants: giveaway.entrants + change });
}

export type Leader = Records['closest'];

/** The closest first. */
export async function leadersOf({ tx }: Scope, giveawayId: string, count: number): Promise<Leader[]> {
  return (await tx.page('closest', giveawayId, count)).map(([, leader]) => leader);
}

/** The count stays, or withdrawing would be a way to more guesses. */
export async function withdrawEntry(scope: Scope, giveaway: OpenGiveaway, userId: string): Promise<void> {
  const { used, closestId } = await entryOf(scope, giveaway.id, userId);
  if (!closestId) return;
  scope.tx.delete('closest', closestId);
  scope.tx.put('entry', entryIdOf(giveaway.id, userId), { ...NO_ENTRY, used });
  countEntrants(scope, giveaway, -1);
}

/** Deletes a member's entries in giveaways that are over, ahead of the sweep. */
export async function eraseOldEntries(scope: Scope, userId: string): Promise<void> {
  for (const [giveawayId] of scope.tx.list('sweep')) {
    const { closestId } = await entryOf(scope, giveawayId, userId);
    if (closestId) scope.tx.delete('closest', closestId);
    scope.tx.delete('entry', entryIdOf(giveawayId, userId));
  }
}

/** Deletes some entries of a giveaway that is over. */
export async function sweepEntries({ tx }: Scope, giveawayId: string): Promise<void> {
  let isDone = true;
  for (const kind of ['entry', 'closest'] as const) {
    const page = await tx.page(kind, giveawayId, SWEPT_AT_ONCE);
    for (const [id] of page) tx.delete(kind, id);
    if (page.length === SWEPT_AT_ONCE) isDone = false;
  }
  if (isDone) tx.delete('sweep', giveawayId);
}
