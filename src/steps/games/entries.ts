import { rankOfGuess } from '../../game/giveaway.ts';
import type { GiveawayEntry, OpenGiveaway } from '../../records/games.ts';
import type { Records } from '../../records/index.ts';
import type { Actor, Scope } from '../scope.ts';
import { saveMatch } from './matches.ts';

// Each entrant has records of their own, so that a guess costs the same in a giveaway of any size.

/** Of each kind. It keeps a tick's write short, and the rest are still due at the next. */
const SWEPT_AT_ONCE = 500;

const NO_ENTRY: GiveawayEntry = { used: 0, guesses: [], eventIds: [] };

export const entryIdOf = (giveawayId: string, userId: string): string => `${giveawayId}:${userId}`;

export async function entryOf({ tx }: Scope, giveawayId: string, userId: string): Promise<GiveawayEntry> {
  return (await tx.get('entry', entryIdOf(giveawayId, userId))) ?? NO_ENTRY;
}

export const saveEntry = ({ tx }: Scope, giveawayId: string, userId: string, entry: GiveawayEntry): void =>
  tx.put('entry', entryIdOf(giveawayId, userId), entry);

export function enterGuess(
  scope: Scope,
  { userId, eventId }: Actor,
  giveaway: OpenGiveaway,
  entry: GiveawayEntry,
  guess: number,
): void {
  const rankedId = `${giveaway.id}:${rankOfGuess(giveaway, guess, eventId)}`;
  const closestId = entry.closestId && entry.closestId < rankedId ? entry.closestId : rankedId;
  if (closestId !== entry.closestId) {
    if (entry.closestId) scope.tx.delete('closest', entry.closestId);
    scope.tx.put('closest', closestId, { userId, guess });
  }
  const gapToldIn = giveaway.gapToldIn === 'note' ? undefined : giveaway.gapToldIn;
  const isNew = !entry.closestId;
  if (isNew || gapToldIn !== giveaway.gapToldIn)
    saveMatch(scope, { ...withEntrants(giveaway, Number(isNew)), gapToldIn });
  saveEntry(scope, giveaway.id, userId, {
    used: entry.used + 1,
    guesses: [...entry.guesses, guess],
    eventIds: [...entry.eventIds, eventId],
    closestId,
  });
}

export const withEntrants = (giveaway: OpenGiveaway, more: number): OpenGiveaway =>
  giveaway.entrants === undefined ? giveaway : { ...giveaway, entrants: giveaway.entrants + more };

export type Leader = Records['closest'];

/** The closest first. */
export async function leadersOf({ tx }: Scope, giveawayId: string, count: number): Promise<Leader[]> {
  return (await tx.page('closest', giveawayId, count)).map(([, leader]) => leader);
}

/** The count stays, or withdrawing would be a way to more guesses. */
export async function withdrawEntry(scope: Scope, giveaway: OpenGiveaway, userId: string): Promise<void> {
  const { used, closestId, wasToldOfLimit } = await entryOf(scope, giveaway.id, userId);
  if (!closestId) return;
  scope.tx.delete('closest', closestId);
  saveEntry(scope, giveaway.id, userId, { ...NO_ENTRY, used, wasToldOfLimit });
  saveMatch(scope, withEntrants(giveaway, -1));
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
