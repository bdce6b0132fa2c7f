import { isWaitingFor } from '../games/deadlines.ts';
import { BREAK_MS, saveMatch } from '../games/matches.ts';
import { fingerprintOf } from '../games/opening.ts';
import { beginRace, NEVER } from '../games/race.ts';
import { saveNotice } from '../notices.ts';
import type { Scope } from '../scope.ts';

/** Starts the channel's next race if it is due. If the channel is busy, `freeChannel` schedules the race later. */
export function startStandingRaceIfDue(scope: Scope, channelId: string): void {
  const { tx, now } = scope;
  const id = `${channelId}-${now}`;
  const { max, dueAt } = tx.live('standing', channelId) ?? {};
  if (max === undefined || dueAt === undefined || isWaitingFor(scope, dueAt, BREAK_MS)) return;
  tx.put('standing', channelId, { max });
  if (tx.live('match', channelId)) return;

  // No message or interaction started this race, so the id '0' keeps any message from being ignored as too old.
  const race = beginRace(scope, { id, channelId }, max, { seen: ['0'], dueAt: NEVER });
  saveNotice(scope, race, { kind: 'standing-race-started', id, start: race.start, fingerprint: fingerprintOf(race) });
}

/** Turns off a channel's standing race. A race in progress continues as an ordinary one, which can time out. */
export function endStandingRace(scope: Scope, channelId: string): void {
  scope.tx.delete('standing', channelId);
  const race = scope.tx.live('match', channelId);
  if (race?.dueAt === NEVER) saveMatch(scope, { ...race, dueAt: scope.now + scope.deps.roundTimeoutMs });
}
