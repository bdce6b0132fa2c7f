import { DUEL_RANGE, playDuelGuess, playerIndexOf, rivalOf } from '../../game/duel.ts';
import type { ParsedNumber } from '../../game/parse.ts';
import type { Invitation, OpenDuel } from '../../records/games.ts';
import type { DuelWon, Proof } from '../../records/news.ts';
import { refusalIfMuted } from '../guild.ts';
import { notePlaying } from '../members.ts';
import { saveNotice } from '../notices.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreDuel } from '../scoring.ts';
import { fairDeadline, uptimeFor } from './deadlines.ts';
import type { KindOf } from './kind.ts';
import { endMatch, saveMatch } from './matches.ts';
import { openAt, openingOf } from './opening.ts';
import { pauseRoundsIn } from './pauses.ts';
import { claimRatedDuel, noteLoser } from './rivalries.ts';
import type { DuelSummary } from './summaries.ts';

const TURN_MS = 60_000;
const LONGEST_PAUSE_MS = 600_000;

const isPlayer = ({ players }: OpenDuel, userId: string): boolean => players.includes(userId);

export const DUEL: KindOf<OpenDuel> = {
  admits: isPlayer,
  summary: duelSummary,
  guess: guessInDuel,
  mayQuit: isPlayer,
  quit: (scope, { userId }, duel) => winDuel(scope, duel, rivalOf(duel.players, userId), 'quit'),
  isUnplayed: () => false,
  checkDeadline: checkDuelDeadline,
  callOff: (scope, duel, why) => endMatch(scope, duel, { kind: 'match-ended', why, proof: proofOf(duel) }),

  hasRunOut(scope, duel) {
    if (duel.dueAt > scope.now) return false;
    const dueAt = deadlineOf(scope, duel);
    return duel.isPaused ? dueAt <= scope.now : !mustPause(scope, duel) && dueAt <= scope.lastConfirmedAt;
  },

  async withdraw(scope, duel, userId, why) {
    if (!isPlayer(duel, userId)) return;
    if (why === 'blocked') await DUEL.callOff(scope, duel, 'stopped');
    else await winDuel(scope, duel, rivalOf(duel.players, userId), 'quit');
  },
};

export function duelSummary({ kind, id, channelId, players, ranges, turn }: OpenDuel): DuelSummary {
  return { kind, id, channelId, players, ranges, turn };
}

const proofOf = ({ secrets, salt }: OpenDuel): Proof => ({ secret: secrets[0], otherSecret: secrets[1], salt });

export async function beginDuel(scope: Scope, actor: Actor, invitation: Invitation): Promise<Outcome> {
  const refusal = refusalIfMuted(actor, invitation.channelId);
  if (refusal) return refusal;

  const { dice } = scope.deps;
  const { players, firstTurn } = invitation;
  const isRated = claimRatedDuel(scope, players);
  const duel: OpenDuel = {
    kind: 'duel',
    ...openAt(scope, invitation, TURN_MS),
    seen: [actor.eventId],
    secrets: [dice.pick(DUEL_RANGE), dice.pick(DUEL_RANGE)],
    ranges: [DUEL_RANGE, DUEL_RANGE],
    players,
    turn: firstTurn ?? players[dice.pick({ low: 0, high: 1 }) === 0 ? 0 : 1],
    isRated,
    isButtonOnly: !uptimeFor(scope, invitation).isPermittedToPost,
  };
  saveMatch(scope, duel);
  pauseRoundsIn(scope, duel.channelId, players);
  await notePlaying(scope, actor, 'duel');
  return {
    kind: 'duel-started',
    match: duelSummary(duel),
    isRated,
    ...(await openingOf(scope, 'duel', proofOf(duel))),
  };
}

/** Starts the timer for the current turn. This ends any pause and deletes the notice about resuming. */
export function beginTurn(scope: Scope, duel: OpenDuel): void {
  scope.tx.delete('notice', duel.id);
  saveMatch(scope, { ...duel, isPaused: undefined, dueAt: scope.now + TURN_MS });
}

async function guessInDuel(scope: Scope, { userId }: Actor, open: OpenDuel, parsed: ParsedNumber): Promise<Outcome> {
  if (parsed.kind !== 'number') return { kind: 'match-free-miss', match: duelSummary(open), why: 'not-whole' };
  const guess = parsed.value;
  const step = playDuelGuess(open, userId, guess);
  const duel = { ...open, ...step.duel };
  switch (step.result) {
    case 'out-of-turn':
    case 'outside':
      return { kind: 'match-free-miss', match: duelSummary(duel), why: step.result };
    case 'miss':
      beginTurn(scope, duel);
      return { kind: 'match-miss', match: duelSummary(duel), guess, verdict: step.verdict };
    case 'won':
      return winDuel(scope, duel, userId, 'hit');
  }
}

async function winDuel(scope: Scope, duel: OpenDuel, winnerId: string, by: DuelWon['by']): Promise<DuelWon> {
  const { players, secrets, salt } = duel;
  const loserId = rivalOf(players, winnerId);
  const secret = secrets[playerIndexOf(players, winnerId)];
  const loserSecret = secrets[playerIndexOf(players, loserId)];
  const ratings = duel.isRated ? await scoreDuel(scope, winnerId, loserId) : undefined;
  noteLoser(scope, players, loserId);
  return endMatch(scope, duel, { kind: 'duel-won', winnerId, loserId, by, secret, loserSecret, salt, ratings });
}

/** A player who runs out of time loses. An outage pauses the duel instead, until a notice says whose turn it is. */
async function checkDuelDeadline(scope: Scope, stored: OpenDuel): Promise<void> {
  if (DUEL.hasRunOut(scope, stored)) {
    if (stored.isPaused) await DUEL.callOff(scope, stored, 'unplayable');
    else await winDuel(scope, stored, rivalOf(stored.players, stored.turn), 'silence');
    return;
  }
  const pauses = !stored.isPaused && mustPause(scope, stored);
  const dueAt = pauses ? scope.now + LONGEST_PAUSE_MS : deadlineOf(scope, stored);
  const duel = { ...stored, dueAt, isPaused: stored.isPaused || pauses };
  if (pauses || dueAt !== stored.dueAt) saveMatch(scope, duel);

  const isConnected = uptimeFor(scope, duel).connectedSince !== undefined;
  // After a long stop, the earlier notice may expire before the pause does.
  const hasNotice = (scope.tx.live('notice', duel.id)?.dueAt ?? 0) > duel.dueAt;
  if (duel.isPaused && isConnected && !hasNotice) {
    // The duel stays paused until Discord has accepted this notice. `closeNotice` then begins the turn.
    saveNotice(scope, duel, { ...duelSummary(duel), kind: 'duel-resumed' });
  }
}

function deadlineOf(scope: Scope, duel: OpenDuel): number {
  const { runningSince, connectedSince = scope.now } = uptimeFor(scope, duel);
  // A pause lasts at most ten minutes of the bot running. Time in which it is disconnected or cannot post counts too.
  if (duel.isPaused) return fairDeadline(scope, duel, LONGEST_PAUSE_MS, runningSince);
  if (duel.isButtonOnly) return fairDeadline(scope, duel, TURN_MS, Math.max(runningSince, connectedSince));
  return fairDeadline(scope, duel, TURN_MS);
}

/** Whether an outage has affected this turn, so that the player may not know that it is their turn. */
function mustPause(scope: Scope, duel: OpenDuel): boolean {
  if (duel.isButtonOnly) return false;
  const { connectedSince, isPostFailing, isPermittedToPost } = uptimeFor(scope, duel);
  const isFailing = connectedSince === undefined || isPostFailing || !isPermittedToPost;
  return isFailing || deadlineOf(scope, duel) > duel.dueAt;
}
