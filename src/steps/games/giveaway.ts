import { judgeEntry, RUNNERS_UP } from '../../game/giveaway.ts';
import type { Reading } from '../../game/parse.ts';
import { hasSeen, stampOf } from '../../game/seen.ts';
import type { GiveawayEntry, OpenGiveaway, OpenMatch } from '../../records/games.ts';
import type { GiveawayEnding } from '../../records/log.ts';
import type { GiveawayWon } from '../../records/news.ts';
import { orderRoleChange } from '../events/grants.ts';
import { addToLog } from '../log.ts';
import { notify } from '../notices.ts';
import type { Outcome } from '../outcomes.ts';
import { refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { uptimeFor } from './deadlines.ts';
import type { Leader } from './entries.ts';
import { enterGuess, entryOf, leadersOf, saveEntry, withdrawEntry, withEntrants } from './entries.ts';
import type { KindOf, Meaning } from './kind.ts';
import { freeChannel, keepDeadlineFair, saveMatch } from './matches.ts';
import type { GiveawaySummary } from './summaries.ts';

export const GIVEAWAY: KindOf<OpenGiveaway> = {
  claim: 'last',
  admits: ({ hostId }, userId) => hostId !== userId,
  involves: async (scope, { id, hostId }, userId) => hostId === userId || (await entryOf(scope, id, userId)).used > 0,
  summary: async (scope, giveaway, userId) =>
    giveawaySummary(scope, giveaway, await entryOf(scope, giveaway.id, userId)),
  hear: hearInGiveaway,
  guess: guessInGiveaway,
  mayQuit: () => false,
  quit: () => refused('race-has-no-quit'),
  isUnplayed: () => false,
  // A guess that was made in time may arrive at any moment until the draw.
  hasRunOut: () => false,
  withdraw: withdrawEntry,

  settle: settleGiveaway,

  callOff(scope, giveaway, why) {
    closeGiveaway(scope, giveaway, { why });
    return notify(scope, giveaway, {
      kind: 'match-ended',
      why,
      proof: { secret: giveaway.secret, salt: giveaway.salt },
      hadGap: giveaway.gapToldIn === 'result',
    });
  },

  drop: (scope, giveaway) => closeGiveaway(scope, giveaway, { why: 'channel-gone' }),
};

export const isClosed = ({ now }: Scope, { dueAt }: OpenGiveaway): boolean => dueAt <= now;

function giveawaySummary(scope: Scope, giveaway: OpenGiveaway, { used, guesses }: GiveawayEntry): GiveawaySummary {
  const { kind, id, channelId, hostId, prize, entrants, range, guessLimit, dueAt } = giveaway;
  return {
    kind,
    id,
    channelId,
    hostId,
    prize,
    entrants,
    range,
    dueAt,
    isClosed: isClosed(scope, giveaway),
    left: guessLimit - used,
    hasLostGuesses: guesses.length < used,
  };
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
  const isLate = isClosed(scope, giveaway) && stampOf(actor.eventId) >= giveaway.dueAt;
  const result = isLate ? 'late' : judgeEntry(giveaway, entry, guess);
  if (result === 'won') return winByHit(scope, giveaway, actor.userId, entry);
  const match = giveawaySummary(scope, giveaway, entry);
  if (result !== 'miss') {
    const why = result === 'outside' && reading.kind !== 'number' ? 'not-whole' : result;
    return { kind: 'giveaway-free-miss', match, why, isNamed };
  }
  enterGuess(scope, actor, giveaway, entry, guess);
  return { kind: 'giveaway-miss', match: { ...match, left: match.left - 1 }, guess, isNamed };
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

/** Its deadline was promised to all, so no fault moves it. Ending it takes Discord's word, and is for `drawGiveaway`. */
function settleGiveaway(scope: Scope, stored: OpenGiveaway): void {
  const giveaway = { ...stored, dueAt: Math.min(stored.dueAt, scope.now + stored.durationMs) };
  const { session } = uptimeFor(scope, giveaway);
  if (session !== undefined && session !== stored.session) tellOfGap(scope, { ...giveaway, session });
  else keepDeadlineFair(scope, stored, giveaway.dueAt);
}

/** Not the giveaway's own id, under which its card may still be waiting. */
const gapNoticeId = ({ id }: OpenGiveaway): string => `${id}-gap`;

function tellOfGap(scope: Scope, giveaway: OpenGiveaway): void {
  const { id, channelId, gapToldIn } = giveaway;
  const isTooLate = isClosed(scope, giveaway);
  saveMatch(scope, { ...giveaway, gapToldIn: isTooLate ? 'result' : 'note' });
  if (!isTooLate && !gapToldIn) notify(scope, { id: gapNoticeId(giveaway), channelId }, { kind: 'giveaway-gap', id });
}

async function winByHit(
  scope: Scope,
  giveaway: OpenGiveaway,
  userId: string,
  entry: GiveawayEntry,
): Promise<GiveawayWon> {
  const others = (await leadersOf(scope, giveaway.id, RUNNERS_UP + 1)).filter((leader) => leader.userId !== userId);
  return winGiveaway(
    scope,
    withEntrants(giveaway, entry.closestId ? 0 : 1),
    { userId, guess: giveaway.secret },
    others,
  );
}

export function winGiveaway(
  scope: Scope,
  giveaway: OpenGiveaway,
  { userId: winnerId, guess }: Leader,
  others: readonly Leader[],
): GiveawayWon {
  const { prize, hostId, roleId, secret, salt, entrants } = giveaway;
  const runnersUp = others.slice(0, RUNNERS_UP).map(({ userId }) => userId);
  if (roleId) orderRoleChange(scope, { userId: winnerId, roleId, isGiven: true, cause: 'giveaway' });
  closeGiveaway(scope, giveaway, { winnerId, runnersUp });
  return notify(scope, giveaway, {
    kind: 'giveaway-won',
    winnerId,
    guess,
    runnersUp,
    entrants,
    hadGap: giveaway.gapToldIn === 'result',
    prize,
    hostId,
    secret,
    salt,
  });
}

function closeGiveaway(scope: Scope, giveaway: OpenGiveaway, ending: GiveawayEnding): void {
  freeChannel(scope, giveaway);
  scope.tx.delete('notice', gapNoticeId(giveaway));
  scope.tx.put('sweep', giveaway.id, { dueAt: 0 });
  addToLog(scope, { kind: 'giveaway', prize: giveaway.prize, ...ending, at: scope.now });
}

export const isHostOf = (match: OpenMatch | undefined, userId: string): boolean =>
  match?.kind === 'giveaway' && match.hostId === userId;
