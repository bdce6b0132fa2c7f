import type { ParsedNumber } from '../../game/parse.ts';
import { contains } from '../../game/range.ts';
import type { GiveawayEntry, OpenGiveaway } from '../../records/games.ts';
import type { GiveawayEnding } from '../../records/log.ts';
import type { GiveawayStarted, MatchEnded, PlacedEntrant } from '../../records/news.ts';
import { orderRoleChange } from '../events/role-changes.ts';
import { addToLog } from '../log.ts';
import { saveNotice } from '../notices.ts';
import type { NotEnteredReason, Outcome, OutcomeOf } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { enterGuess, entryOf, saveGiveaway } from './entries.ts';
import { fingerprintOf } from './opening.ts';
import { pauseOwnRound, pauseRoundsIn } from './pauses.ts';
import type { GiveawaySummary } from './summaries.ts';

// Guesses are private and a correct one does not end the giveaway, so nobody gains by watching others or by timing.

/** How long a giveaway that was restored from a backup waits for staff before it is called off. */
const RESTORED_WAIT_MS = 7 * 86_400_000;

export function phaseOf({ restored, dueAt }: OpenGiveaway, now: number): GiveawaySummary['phase'] {
  if (restored) return 'restored';
  return dueAt > now ? 'open' : 'drawing';
}

/** A restored giveaway can be reopened for as long as its own deadline is ahead. */
export const deadlineIfReopened = ({ restored, heldDeadline = 0 }: OpenGiveaway, now: number): number | undefined =>
  restored && heldDeadline > now ? heldDeadline : undefined;

/** Saves the giveaway and its card. The card is a notice, so that it is posted even if a reply fails. */
export function openGiveaway(scope: Scope, giveaway: OpenGiveaway): GiveawayStarted {
  const { id, prize, hostId, roleId, requiredRoleId, winnerCount, tiesGoBy, range, guessLimit, dueAt } = giveaway;
  const card = { id, prize, hostId, roleId, requiredRoleId, winnerCount, tiesGoBy, range, guessLimit, dueAt };
  saveGiveaway(scope, giveaway);
  pauseRoundsIn(scope, giveaway.channelId);
  return saveNotice(scope, giveaway, { kind: 'giveaway-started', ...card, fingerprint: fingerprintOf(giveaway) });
}

/** A giveaway as one member sees it. */
export const giveawaySummaryFor = async (
  scope: Scope,
  giveaway: OpenGiveaway,
  actor: Actor,
): Promise<GiveawaySummary> => giveawaySummary(scope, actor, giveaway, await entryOf(scope, giveaway.id, actor.userId));

function giveawaySummary(
  { now }: Scope,
  { hasRole }: Actor,
  giveaway: OpenGiveaway,
  { used, guesses }: GiveawayEntry,
): GiveawaySummary {
  const { kind, id, channelId, hostId, prize, requiredRoleId, entrants, range, guessLimit, dueAt } = giveaway;
  const shared = { kind, id, channelId, hostId, prize, entrants, range, dueAt };
  return {
    ...shared,
    missingRoleId: requiredRoleId && !hasRole?.(requiredRoleId) ? requiredRoleId : undefined,
    phase: phaseOf(giveaway, now),
    mayReopen: deadlineIfReopened(giveaway, now) !== undefined,
    guesses,
    left: guessLimit - used,
    hasLostGuesses: guesses.length < used,
  };
}

const notEntered = (match: GiveawaySummary, why: NotEnteredReason): Outcome => ({
  kind: 'giveaway-free-miss',
  match,
  why,
});

/** Returns a refusal if the member cannot enter a guess now, whatever the number. */
export function refusalToEnter(giveaway: GiveawaySummary): Outcome | undefined {
  if (giveaway.phase !== 'open') return notEntered(giveaway, 'late');
  if (giveaway.missingRoleId) return notEntered(giveaway, 'role-missing');
  return giveaway.left > 0 ? undefined : notEntered(giveaway, 'over-limit');
}

/** The answer to a number that was typed or sent by command in a giveaway's channel. */
export function pointToButton(giveaway: OpenGiveaway, now: number): OutcomeOf<'giveaway-button-only'> {
  return { kind: 'giveaway-button-only', id: giveaway.id, isOpen: phaseOf(giveaway, now) === 'open' };
}

export async function guessInGiveaway(
  scope: Scope,
  actor: Actor,
  giveaway: OpenGiveaway,
  parsed: ParsedNumber,
): Promise<Outcome> {
  pauseOwnRound(scope, actor);
  const entry = await entryOf(scope, giveaway.id, actor.userId);
  const before = giveawaySummary(scope, actor, giveaway, entry);
  const refusal = refusalToEnter(before);
  if (refusal) return refusal;
  if (parsed.kind !== 'number') return notEntered(before, 'not-whole');
  const guess = parsed.value;
  if (!contains(giveaway.range, guess)) return notEntered(before, 'outside');
  if (entry.guesses.includes(guess)) return notEntered(before, 'repeat');
  const match = giveawaySummary(scope, actor, giveaway, enterGuess(scope, actor, giveaway, entry, guess));
  return { kind: 'giveaway-miss', match, guess };
}

/** An outage never moves the deadline, which was promised to everyone. The draw itself is made by `drawGiveaway`. */
export function checkGiveawayDeadline(scope: Scope, channelId: string): void {
  const giveaway = scope.tx.live('giveaway', channelId);
  if (!giveaway) return;
  const { restored, dueAt, durationMs, prize, hostId } = giveaway;
  const latest = scope.now + (restored ? RESTORED_WAIT_MS : durationMs);
  if (restored === 'unannounced') {
    saveGiveaway(scope, { ...giveaway, restored: 'announced', dueAt: latest });
    saveNotice(scope, giveaway, { kind: 'giveaway-restored', prize, hostId, callOffAt: latest });
  } else if (restored && dueAt <= scope.now) callOffGiveaway(scope, giveaway, 'abandoned');
  else if (dueAt > latest) saveGiveaway(scope, { ...giveaway, dueAt: latest });
}

/** `placed` holds the winners and then the runners-up, best first. */
export function awardGiveaway(scope: Scope, giveaway: OpenGiveaway, placed: readonly PlacedEntrant[]): void {
  const { channelId, prize, hostId, roleId, winnerCount, secret, salt, entrants, isDrawnEarly } = giveaway;
  const winners = placed.slice(0, winnerCount).map(({ userId, guess }) => ({ userId, guess }));
  const runnersUp = placed.slice(winnerCount);
  const winnerIds = winners.map(({ userId }) => userId);
  if (roleId)
    for (const userId of winnerIds)
      orderRoleChange(scope, { userId, roleId, isGiven: true, cause: 'giveaway', channelId });
  closeGiveaway(scope, giveaway, { winnerIds, runnersUp: runnersUp.map(({ userId }) => userId) });
  saveNotice(scope, giveaway, {
    kind: 'giveaway-won',
    winners,
    runnersUp,
    entrants,
    prize,
    hostId,
    secret,
    salt,
    isDrawnEarly,
  });
}

export function callOffGiveaway(scope: Scope, giveaway: OpenGiveaway, why: MatchEnded['why']): void {
  const { secret, salt } = giveaway;
  closeGiveaway(scope, giveaway, { why });
  saveNotice(scope, giveaway, { kind: 'match-ended', why, proof: { secret, salt } });
}

export function closeGiveaway(scope: Scope, giveaway: OpenGiveaway, ending: GiveawayEnding): void {
  scope.tx.delete('giveaway', giveaway.channelId);
  scope.tx.put('sweep', giveaway.id, { dueAt: 0 });
  addToLog(scope, { kind: 'giveaway', prize: giveaway.prize, ...ending, at: scope.now });
}
