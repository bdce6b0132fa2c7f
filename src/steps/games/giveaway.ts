import type { ParsedNumber } from '../../game/parse.ts';
import { contains } from '../../game/range.ts';
import type { GiveawayEntry, OpenGiveaway, OpenMatch } from '../../records/games.ts';
import type { GiveawayEnding } from '../../records/log.ts';
import type { GiveawayStarted, PlacedEntrant } from '../../records/news.ts';
import { orderRoleChange } from '../events/role-changes.ts';
import { addToLog } from '../log.ts';
import { notify } from '../notices.ts';
import { type NotEnteredReason, type Outcome, type OutcomeOf, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { enterGuess, entryOf, withdrawEntry } from './entries.ts';
import type { KindOf, Target } from './kind.ts';
import { freeChannel, moveDeadline, saveMatch } from './matches.ts';
import { fingerprintOf } from './opening.ts';
import type { GiveawaySummary } from './summaries.ts';

// Guesses are private and a correct one does not end the giveaway, so nobody gains by watching others or by timing.

/** How long a giveaway that was restored from a backup waits for staff before it is called off. */
const RESTORED_WAIT_MS = 7 * 86_400_000;

export const GIVEAWAY: KindOf<OpenGiveaway> = {
  admits: ({ hostId }, userId) => hostId !== userId,
  involves: async (scope, { id, hostId }, userId) => hostId === userId || (await entryOf(scope, id, userId)).used > 0,
  summary: async (scope, giveaway, userId) =>
    giveawaySummary(scope, giveaway, await entryOf(scope, giveaway.id, userId)),
  guess: guessInGiveaway,
  mayQuit: () => false,
  quit: () => refused('race-has-no-quit'),
  isUnplayed: () => false,
  // A giveaway stays visible between its deadline and the draw. `refusalToEnter` rejects the late guesses.
  hasRunOut: () => false,
  checkDeadline: checkGiveawayDeadline,
  drop: (scope, giveaway) => closeGiveaway(scope, giveaway, { why: 'channel-gone' }),

  callOff(scope, giveaway, why) {
    const { secret, salt } = giveaway;
    closeGiveaway(scope, giveaway, { why });
    return notify(scope, giveaway, { kind: 'match-ended', why, proof: { secret, salt } });
  },

  // A blocked member's guesses are kept, so that lifting the block puts them back in the draw.
  async withdraw(scope, giveaway, userId, why) {
    if (why !== 'blocked') await withdrawEntry(scope, giveaway, userId);
  },
};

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
  saveMatch(scope, giveaway);
  return notify(scope, giveaway, { kind: 'giveaway-started', ...card, fingerprint: fingerprintOf(giveaway) });
}

function giveawaySummary({ now }: Scope, giveaway: OpenGiveaway, { used, guesses }: GiveawayEntry): GiveawaySummary {
  const { kind, id, channelId, hostId, prize, requiredRoleId, entrants, range, guessLimit, dueAt } = giveaway;
  const shared = { kind, id, channelId, hostId, prize, requiredRoleId, entrants, range, dueAt };
  return {
    ...shared,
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
export function refusalToEnter(giveaway: GiveawaySummary, { hasRole }: Actor): Outcome | undefined {
  if (giveaway.phase !== 'open') return notEntered(giveaway, 'late');
  if (giveaway.requiredRoleId && !hasRole?.(giveaway.requiredRoleId)) return notEntered(giveaway, 'role-missing');
  return giveaway.left > 0 ? undefined : notEntered(giveaway, 'over-limit');
}

/** The answer to a number that was typed or sent by command in a giveaway's channel. */
export function pointToButton(giveaway: OpenGiveaway, now: number): OutcomeOf<'giveaway-button-only'> {
  return { kind: 'giveaway-button-only', id: giveaway.id, isOpen: phaseOf(giveaway, now) === 'open' };
}

async function guessInGiveaway(
  scope: Scope,
  actor: Actor,
  { game: giveaway }: Target<OpenGiveaway>,
  parsed: ParsedNumber,
): Promise<Outcome> {
  const entry = await entryOf(scope, giveaway.id, actor.userId);
  const before = giveawaySummary(scope, giveaway, entry);
  const refusal = refusalToEnter(before, actor);
  if (refusal) return refusal;
  if (parsed.kind !== 'number') return notEntered(before, 'not-whole');
  const guess = parsed.value;
  if (!contains(giveaway.range, guess)) return notEntered(before, 'outside');
  if (entry.guesses.includes(guess)) return notEntered(before, 'repeat');
  const match = giveawaySummary(scope, giveaway, enterGuess(scope, actor, giveaway, entry, guess));
  return { kind: 'giveaway-miss', match, guess };
}

/** An outage never moves the deadline, which was promised to everyone. The draw itself is made by `drawGiveaway`. */
async function checkGiveawayDeadline(scope: Scope, giveaway: OpenGiveaway): Promise<void> {
  const { restored, dueAt, durationMs, prize, hostId } = giveaway;
  const latest = scope.now + (restored ? RESTORED_WAIT_MS : durationMs);
  if (restored === 'unannounced') {
    saveMatch(scope, { ...giveaway, restored: 'announced', dueAt: latest });
    notify(scope, giveaway, { kind: 'giveaway-restored', prize, hostId, callOffAt: latest });
  } else if (restored && dueAt <= scope.now) await GIVEAWAY.callOff(scope, giveaway, 'abandoned');
  else moveDeadline(scope, giveaway, Math.min(dueAt, latest));
}

/** `placed` holds the winners and then the runners-up, best first. */
export function awardGiveaway(scope: Scope, giveaway: OpenGiveaway, placed: readonly PlacedEntrant[]): void {
  const { channelId, prize, hostId, roleId, winnerCount, secret, salt, entrants } = giveaway;
  const winners = placed.slice(0, winnerCount).map(({ userId, guess }) => ({ userId, guess }));
  const runnersUp = placed.slice(winnerCount);
  const winnerIds = winners.map(({ userId }) => userId);
  if (roleId)
    for (const userId of winnerIds)
      orderRoleChange(scope, { userId, roleId, isGiven: true, cause: 'giveaway', channelId });
  closeGiveaway(scope, giveaway, { winnerIds, runnersUp: runnersUp.map(({ userId }) => userId) });
  notify(scope, giveaway, { kind: 'giveaway-won', winners, runnersUp, entrants, prize, hostId, secret, salt });
}

function closeGiveaway(scope: Scope, giveaway: OpenGiveaway, ending: GiveawayEnding): void {
  freeChannel(scope, giveaway);
  scope.tx.put('sweep', giveaway.id, { dueAt: 0 });
  addToLog(scope, { kind: 'giveaway', prize: giveaway.prize, ...ending, at: scope.now });
}

export const isHostOf = (match: OpenMatch | undefined, userId: string): boolean =>
  match?.kind === 'giveaway' && match.hostId === userId;
