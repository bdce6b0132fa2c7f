import { isWaitingFor } from '../games/deadlines.ts';
import { BREAK_MS, saveMatch } from '../games/matches.ts';
import { fingerprintOf } from '../games/opening.ts';
import { NEVER, newRace } from '../games/race.ts';
import { notify } from '../notices.ts';
import type { Scope } from '../scope.ts';

/** Starts the channel's next race once it is due. While another game runs, the end of that makes it due again. */
export function startStandingRaceIfDue(scope: Scope, channelId: string): void {
  const { tx, now } = scope;
  const { max, dueAt } = tx.live('standing', channelId) ?? {};
  if (max === undefined || dueAt === undefined || isWaitingFor(scope, dueAt, BREAK_MS)) return;
  tx.put('standing', channelId, { max });
  if (tx.live('match', channelId)) return;

  const id = `${channelId}-${now}`;
  // No event began it, so no message counts as older than it.
  const race = { ...newRace(scope, { id, channelId }, max), seen: ['0'], dueAt: NEVER };
  saveMatch(scope, race);
  notify(scope, race, { kind: 'standing-race-started', id, start: race.start, fingerprint: fingerprintOf(race) });
}

/** Its race goes on as an ordinary one. */
export function endStanding(scope: Scope, channelId: string): void {
  scope.tx.delete('standing', channelId);
  const race = scope.tx.live('match', channelId);
  if (race?.dueAt === NEVER) saveMatch(scope, { ...race, dueAt: scope.now + scope.deps.roundTimeoutMs });
}
