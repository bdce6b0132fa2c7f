import { type Deadline, SOLE_ID } from '../records/index.ts';
import { checkMidnight } from '../steps/events/midnight.ts';
import { retryRoleChange } from '../steps/events/role-changes.ts';
import { startStandingRaceIfDue } from '../steps/events/standing-races.ts';
import { sweepEntries } from '../steps/games/entries.ts';
import { checkGiveawayDeadline } from '../steps/games/giveaway.ts';
import { COOLDOWN_MS } from '../steps/games/invitation.ts';
import { kindOf } from '../steps/games/kinds.ts';
import { RIVALRY_LIFE_MS } from '../steps/games/rivalries.ts';
import { OFFER_MS } from '../steps/games/round.ts';
import { checkIdleDaily, checkRoundDeadline, TIMED_OUT_NOTE_MS } from '../steps/games/time-outs.ts';
import { pruneLog } from '../steps/log.ts';
import { NOTICE_LIFE_MS } from '../steps/notices.ts';
import type { Deps, Scope } from '../steps/scope.ts';
import { USED_QUOTA_LIFE_MS } from '../steps/used-quota.ts';
import { runInGuild } from './run.ts';

/** Each time-out needs a read, and a transaction has a time limit. Later ticks handle the remaining ones. */
const TIME_OUTS_AT_ONCE = 100;

/** The longest lifetime of each kind of record that is simply deleted when it expires. */
const LIFE_MS = {
  offer: OFFER_MS,
  timedOut: TIMED_OUT_NOTE_MS,
  cooldown: COOLDOWN_MS,
  rivalry: RIVALRY_LIFE_MS,
  usedQuota: USED_QUOTA_LIFE_MS,
  notice: NOTICE_LIFE_MS,
};

/**
 * Handles the deadlines that have passed, and corrects those that an outage or a wrong clock has affected. Resolves to
 * the number of notices that expired without being posted.
 */
export function checkDeadlines(deps: Deps, guildId: string, deadlines: readonly Deadline[]): Promise<number> {
  return runInGuild(deps, guildId, async (scope) => {
    let timeOuts = 0;
    let givenUp = 0;
    for (const { kind, id } of deadlines) {
      switch (kind) {
        case 'round':
          if (timeOuts < TIME_OUTS_AT_ONCE && (await checkRoundDeadline(scope, id))) timeOuts++;
          break;
        case 'idleDaily':
          if (timeOuts < TIME_OUTS_AT_ONCE && (await checkIdleDaily(scope, id))) timeOuts++;
          break;
        case 'match': {
          const match = scope.tx.live('match', id);
          if (match) await kindOf(match).checkDeadline(scope, match);
          break;
        }
        case 'giveaway':
          checkGiveawayDeadline(scope, id);
          break;
        case 'standing':
          startStandingRaceIfDue(scope, id);
          break;
        case 'sweep':
          await sweepEntries(scope, id);
          break;
        case 'roleChange':
          retryRoleChange(scope, id);
          break;
        case 'notice':
          if (expire(scope, kind, id)) givenUp++;
          break;
        case 'offer':
        case 'timedOut':
        case 'cooldown':
        case 'rivalry':
        case 'usedQuota':
          expire(scope, kind, id);
          break;
        case 'midnight':
          await checkMidnight(scope);
          break;
        case 'log':
          pruneLog(scope);
          break;
        case 'block':
          break;
        case 'guild':
          // `updatePresence` erases a server's data, because that depends on whether the bot is still in the server.
          break;
        default:
          kind satisfies never;
      }
    }
    // The digest may have been waiting for a round that has just timed out.
    if (scope.tx.live('midnight', SOLE_ID)?.digestBy) await checkMidnight(scope);
    return givenUp;
  });
}

/** Deletes a record that has expired, and returns whether it did. An expiry that is too far away is brought forward. */
function expire({ tx, now }: Scope, kind: keyof typeof LIFE_MS, id: string): boolean {
  const record = tx.live(kind, id);
  if (!record) return false;
  const latest = now + LIFE_MS[kind];
  if (record.dueAt > latest) tx.put(kind, id, { ...record, dueAt: latest });
  if (record.dueAt <= now) tx.delete(kind, id);
  return record.dueAt <= now;
}
