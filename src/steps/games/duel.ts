import { playDuelGuess, rivalOf, seatOf } from '../../game/duel.ts';
import type { OpenDuel } from '../../records/games.ts';
import type { DuelWon } from '../../records/news.ts';
import { notify } from '../notices.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreDuel } from '../scoring.ts';
import { fairDeadline, hasRunOut, LONGEST_PAUSE_MS, mustPause, TURN_MS, uptimeFor } from './deadlines.ts';
import { callOff, endMatch, saveMatch } from './matches.ts';
import { duelSummary } from './summaries.ts';

/** Starts the minute of whoever has the turn, which ends any pause. */
export function beginTurn(scope: Scope, duel: OpenDuel): void {
  scope.tx.delete('notice', duel.id);
  saveMatch(scope, { ...duel, isPaused: undefined, dueAt: scope.now + TURN_MS });
}

export async function guessInDuel(scope: Scope, { userId }: Actor, open: OpenDuel, guess: number): Promise<Outcome> {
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

export async function winDuel(scope: Scope, duel: OpenDuel, winnerId: string, by: DuelWon['by']): Promise<DuelWon> {
  const { players, secrets, salt } = duel;
  const loserId = rivalOf(players, winnerId);
  const [secret, loserSecret] = [secrets[seatOf(players, winnerId)], secrets[seatOf(players, loserId)]];
  const ratings = await scoreDuel(scope, winnerId, loserId);
  return endMatch(scope, duel, { kind: 'duel-won', winnerId, loserId, by, secret, loserSecret, salt, ratings });
}

/** Silence forfeits. A fault of ours pauses the duel instead, until the channel has been told whose turn it is. */
export async function settleDuel(scope: Scope, stored: OpenDuel): Promise<void> {
  if (hasRunOut(scope, stored)) {
    if (stored.isPaused) callOff(scope, stored, 'unplayable');
    else await winDuel(scope, stored, rivalOf(stored.players, stored.turn), 'silence');
    return;
  }
  const pauses = !stored.isPaused && mustPause(scope, stored);
  const dueAt = pauses ? scope.now + LONGEST_PAUSE_MS : fairDeadline(scope, stored);
  const duel = { ...stored, dueAt, isPaused: stored.isPaused || pauses };
  if (pauses || dueAt !== stored.dueAt) saveMatch(scope, duel);

  const canHearReply = uptimeFor(scope, duel).connectedSince !== undefined;
  if (duel.isPaused && canHearReply && !scope.tx.live('notice', duel.id)) {
    notify(scope, duel, { ...duelSummary(duel), kind: 'duel-resumed' });
  }
}
