import { createHash } from 'node:crypto';
import { rankOfGuess } from '../../game/giveaway.ts';
import type { GiveawayEntry, OpenGiveaway } from '../../records/games.ts';
import type { Records } from '../../records/index.ts';
import type { Actor, Scope } from '../scope.ts';

// Each entrant has separate records, so that saving a guess takes the same work in a giveaway of any size.

/** The most records of each kind that one tick deletes. This keeps the write short, and later ticks do the rest. */
const SWEEP_BATCH_SIZE = 500;

const NO_ENTRY: GiveawayEntry = { used: 0, guesses: [] };

export const saveGiveaway = ({ tx }: Scope, giveaway: OpenGiveaway): void =>
  tx.put('giveaway', giveaway.channelId, giveaway);

export const entryIdOf = (giveawayId: string, userId: string): string => `${giveawayId}:${userId}`;

export async function entryOf({ tx }: Scope, giveawayId: string, userId: string): Promise<GiveawayEntry> {
  return (await tx.get('entry', entryIdOf(giveawayId, userId))) ?? NO_ENTRY;
}

/** Ties go by a hash that anyone can check once the salt is shown, or by event id, which puts earlier guesses first. */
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
  if (giveaway.entrants !== undefined) saveGiveaway(scope, { ...giveaway, entrants: giveaway.entrants + change });
}

export type Leader = Records['closest'];

/** Returns the best guess of each of the top `count` entrants, closest first. */
export async function leadersOf({ tx }: Scope, giveawayId: string, count: number): Promise<Leader[]> {
  return (await tx.page('closest', giveawayId, count)).map(([, leader]) => leader);
}

/** Removes a member's guesses but keeps their `used` count, so that withdrawing does not give them more guesses. */
export async function withdrawEntry(scope: Scope, giveaway: OpenGiveaway, userId: string): Promise<void> {
  const { used, closestId } = await entryOf(scope, giveaway.id, userId);
  if (!closestId) return;
  scope.tx.delete('closest', closestId);
  scope.tx.put('entry', entryIdOf(giveaway.id, userId), { ...NO_ENTRY, used });
  countEntrants(scope, giveaway, -1);
}

/** Deletes a member's entries in finished giveaways now, without waiting for `sweepEntries`. */
export async function eraseOldEntries(scope: Scope, userId: string): Promise<void> {
  for (const [giveawayId] of scope.tx.list('sweep')) {
    const { closestId } = await entryOf(scope, giveawayId, userId);
    if (closestId) scope.tx.delete('closest', closestId);
    scope.tx.delete('entry', entryIdOf(giveawayId, userId));
  }
}

/** Deletes the next batch of entries of a finished giveaway. */
export async function sweepEntries({ tx }: Scope, giveawayId: string): Promise<void> {
  let isDone = true;
  for (const kind of ['entry', 'closest'] as const) {
    const page = await tx.page(kind, giveawayId, SWEEP_BATCH_SIZE);
    for (const [id] of page) tx.delete(kind, id);
    if (page.length === SWEEP_BATCH_SIZE) isDone = false;
  }
  if (isDone) tx.delete('sweep', giveawayId);
}
