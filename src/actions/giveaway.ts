import { GIVEAWAY_OPTIONS, isPrize, RUNNERS_UP } from '../game/giveaway.ts';
import { contains } from '../game/range.ts';
import type { OpenGiveaway } from '../records/games.ts';
import { uptimeFor } from '../steps/games/deadlines.ts';
import { leadersOf } from '../steps/games/entries.ts';
import { GIVEAWAY, isClosed, winGiveaway } from '../steps/games/giveaway.ts';
import { refusalOfBusyChannel, saveMatch } from '../steps/games/matches.ts';
import { addressFrom, fingerprintOf, openAt } from '../steps/games/opening.ts';
import { guildOf } from '../steps/guild.ts';
import { notify } from '../steps/notices.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, ChannelAddress, Deps } from '../steps/scope.ts';
import { inGuild, moderate } from './run.ts';

export interface GiveawayChoices extends Readonly<Record<keyof typeof GIVEAWAY_OPTIONS, number>> {
  readonly prize: string;
  readonly roleId?: string;
}

/** Its card is a notice, as a giveaway that nobody had heard of would hold its channel for up to a week. */
export async function startGiveaway(deps: Deps, actor: Actor, choices: GiveawayChoices): Promise<Outcome> {
  const { roleId } = choices;
  const prize = choices.prize.replace(/\s+/g, ' ').trim();
  if (!isPrize(prize)) return refused('bad-prize');
  for (const option of ['max', 'guesses', 'minutes'] as const) {
    if (!contains(GIVEAWAY_OPTIONS[option], choices[option]))
      return { kind: 'bad-max', allowed: GIVEAWAY_OPTIONS[option], option };
  }
  return moderate(deps, actor, { command: 'giveaway', channelId: actor.channelId, roleId }, (scope) => {
    const refusal = refusalOfBusyChannel(scope, actor);
    if (refusal) return refusal;
    if (roleId && roleId === guildOf(scope).champion?.roleId) return refused('role-is-champions');
    const durationMs = choices.minutes * 60_000;
    const terms = {
      prize,
      roleId,
      hostId: actor.userId,
      range: { low: 1, high: choices.max },
      guessLimit: choices.guesses,
    };
    const open = openAt(scope, addressFrom(actor), durationMs);
    const giveaway: OpenGiveaway = {
      kind: 'giveaway',
      ...open,
      ...terms,
      durationMs,
      entrants: 0,
      session: uptimeFor(scope, actor).session,
      secret: deps.dice.pick(terms.range),
    };
    saveMatch(scope, giveaway);
    const { id, dueAt } = open;
    return notify(scope, open, { kind: 'giveaway-started', ...terms, id, dueAt, fingerprint: fingerprintOf(giveaway) });
  });
}

/** One of the two answers to the question that `stop` asks. */
export function stopGiveaway(deps: Deps, actor: Actor, giveawayId: string, how: 'call-off' | 'draw'): Promise<Outcome> {
  const { channelId, userId } = actor;
  return moderate(deps, actor, { command: 'stop', channelId, options: how }, async (scope) => {
    const giveaway = scope.tx.live('match', channelId);
    if (giveaway?.kind !== 'giveaway' || giveaway.id !== giveawayId) return refused('game-over');
    if (isClosed(scope, giveaway)) return refused('being-drawn');
    if (how === 'call-off') {
      await GIVEAWAY.callOff(scope, giveaway, 'stopped');
      return { kind: 'match-stopped' };
    }
    if (giveaway.hostId !== userId) return refused('host-only');
    saveMatch(scope, { ...giveaway, dueAt: scope.now });
    return { kind: 'giveaway-closed' };
  });
}

/** What Discord has said of a giveaway's entrants. */
export interface Roll {
  /** By user id. */
  readonly hasLeft: ReadonlyMap<string, boolean>;
  /** Whoever it has not spoken of is then taken to be there. */
  readonly isFinal: boolean;
}

/** Ends a giveaway that has run out, or resolves to the entrants of whom Discord must be asked first. */
export function drawGiveaway(
  deps: Deps,
  { guildId, channelId }: ChannelAddress,
  giveawayId: string,
  roll: Roll,
): Promise<string[]> {
  return inGuild(deps, guildId, async (scope) => {
    const giveaway = scope.tx.live('match', channelId);
    if (giveaway?.kind !== 'giveaway' || giveaway.id !== giveawayId) return [];
    const leaders = await leadersOf(scope, giveawayId, roll.hasLeft.size + 1 + RUNNERS_UP);
    const placed = leaders.filter(({ userId }) => !roll.hasLeft.get(userId)).slice(0, 1 + RUNNERS_UP);
    const unknown = placed.map(({ userId }) => userId).filter((userId) => !roll.hasLeft.has(userId));
    if (unknown.length > 0 && !roll.isFinal) return unknown;
    const [winner, ...others] = placed;
    if (winner) winGiveaway(scope, giveaway, winner, others);
    else await GIVEAWAY.callOff(scope, giveaway, leaders.length > 0 ? 'all-left' : 'no-entrants');
    return [];
  });
}
